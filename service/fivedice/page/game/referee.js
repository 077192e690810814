/**
 * Has the service check a sheet. Each player's turns are a log of their own, so the players need
 * not write in rotation. Cells count as played in the order in which they were written. A turn
 * that is refused in its place is marked, and the mark says if it would stand after the others.
 */

import { ask } from "../api.js";
import { columnOf } from "../rules/columns.js";
import { extraName } from "../rules/words.js";
import { isSame } from "../store/storage.js";
import { keepOf } from "../ui/dice.js";
import { explained } from "./reasons.js";
import { extraMark, turnIn } from "./sums.js";

/** @import { Turn as LoggedTurn } from "contract" */
/** @import { Answer, Trouble } from "../api.js" */
/** @import { Turn } from "../store/format.js" */
/** @import { Match } from "./match.js" */

/**
 * Why a cell is marked, and which remedy to offer besides changing it.
 * @typedef {object} Fault
 * @property {string} reason
 * @property {"rescore" | "earlier"} [remedy]
 * @property {string[]} [later] if it would stand after the others: the boxes to move there with it
 */

/**
 * A turn as a log has it. Where it has dice, they are what the referee scores.
 * @param {Turn} turn
 * @returns {LoggedTurn}
 */
export function logged({ box, points, extra, throws, final }) {
  if (!throws) return { box, points, extra_yahtzee: extra };
  if (final) return { box, dice: throws[0].dice };
  const keep = (/** @type {number} */ index) => throws[index + 1] && keepOf(throws[index]);
  return { box, throws: throws.map(({ dice }, index) => ({ dice, keep: keep(index) })) };
}

export class Referee {
  /**
   * For each player, the faults by their turns' JSON. They stand until the next check is complete.
   * @type {Map<string, Fault>[]}
   */
  #faults = [];
  /**
   * Why the sheet is not checked yet, or undefined if it is.
   * @type {Trouble | undefined}
   */
  pending;

  /** @type {(player: number, turn: Turn | undefined) => Fault | undefined} */
  faultOf(player, turn) {
    return this.#faults[player]?.get(JSON.stringify(turn));
  }

  /**
   * Checks every card, and keeps what the check settles: the points of dice.
   * @param {Match} match
   */
  check(match) {
    const { turns } = match.game;
    /** @type {Trouble[]} */
    const troubles = [];
    for (const [player, own] of turns.entries()) {
      const { reply, ...trouble } = checkCard(match, own);
      if (!reply) {
        troubles.push(trouble);
        continue;
      }
      this.#faults[player] = reply.faults;
      if (isSame(own, reply.turns)) continue;
      turns[player] = reply.turns;
      match.store();
    }
    this.pending = troubles.find(({ refusal, delay }) => refusal || delay) ?? troubles.at(0);
  }
}

/**
 * @param {Match} match
 * @param {Turn[]} turns
 * @returns {Answer<{ turns: Turn[], faults: Map<string, Fault> }>}
 */
function checkCard(match, turns) {
  const log = [...turns];
  /** @type {Map<Turn, { index: number, fault: Fault }>} */
  const refused = new Map();
  for (;;) {
    const { reply, ...trouble } = checkLog(match, log);
    if (!reply) return trouble;
    if ("scored" in reply) {
      const faults = new Map();
      for (const [turn, { fault }] of refused) {
        const later = log.includes(turn) ? outOfPlaceWith(match, turn, log, refused) : undefined;
        faults.set(JSON.stringify(turn), { ...fault, later });
      }
      const scored = turns.map(
        (turn) => (!refused.has(turn) && turnIn(reply.scored, turn.box)) || turn,
      );
      return { reply: { turns: scored, faults } };
    }
    // A turn goes to the end of the log for as long as that puts more turns before it.
    const { index, fault } = reply;
    const [turn] = log.splice(index, 1);
    const before = refused.get(turn);
    if (index > (before?.index ?? -1)) log.push(turn);
    refused.set(turn, { index, fault: before && log.includes(turn) ? before.fault : fault });
  }
}

/**
 * The boxes whose turns must move along with a refused one. A cell that is cleared and written
 * again displaces all that follow it in an ordered column, and one answer should do for them all.
 * @param {Match} match
 * @param {Turn} turn
 * @param {Turn[]} log an order that is legal
 * @param {Map<Turn, unknown>} refused
 */
function outOfPlaceWith({ layout }, { box }, log, refused) {
  return log
    .filter((other) => refused.has(other) && columnOf(layout, other.box) === columnOf(layout, box))
    .map((other) => other.box);
}

/**
 * The turns of a log with their points, or else the first that cannot stand where it is.
 * @param {Match} match
 * @param {Turn[]} log
 * @returns {Answer<{ scored: Turn[] } | { index: number, fault: Fault }>}
 */
function checkLog({ game: { ruleset, rules }, layout }, log) {
  if (!log.length) return { reply: { scored: [] } };
  const players = [{ name: "Player", turns: log.map(logged) }];
  const { reply, ...trouble } = ask("/v1/scorecards/games", { ruleset, rules, players });
  const refused = trouble.refusal?.errors[0]?.pointer?.match(/\/turns\/(\d+)/);
  if (trouble.refusal && refused) {
    const index = Number(refused[1]);
    return {
      reply: { index, fault: explained(layout, log.slice(0, index), log[index], trouble.refusal) },
    };
  }
  if (!reply) return trouble;
  const scored = log.map((turn, index) => {
    if (!turn.throws) return turn;
    const points = reply.players[0].card.boxes?.[turn.box] ?? undefined;
    return { ...turn, points, extra: extraMark(layout, log.slice(0, index), turn) };
  });
  const index = log.findIndex(
    ({ points, extra }, at) =>
      points !== undefined && (points !== scored[at].points || extra !== scored[at].extra),
  );
  if (index < 0) return { reply: { scored } };
  const { points, extra } = scored[index];
  const kind = `${extra ? "an" : "no"} extra ${extraName(layout)}`;
  const change = points === log[index].points ? `are ${kind}` : `score ${points}`;
  const reason = `With the rest of this card as it is, these dice ${change} here.`;
  return { reply: { index, fault: { reason, remedy: "rescore" } } };
}
