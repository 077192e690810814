/**
 * Has the service check a sheet. Each player's turns are a log of their own, so the players need
 * not write in rotation. Nor need cells be written in the order of play: a turn that is refused
 * in its place is tried after the others, and is marked only if that does not help.
 */

import { ask } from "../api.js";
import { extraName } from "../rules/words.js";
import { isSame } from "../store/storage.js";
import { keepOf } from "../ui/dice.js";
import { boxName, listed } from "../ui/words.js";
import { extraMark, turnIn } from "./sums.js";

/** @import { ProblemDetails, Turn as LoggedTurn } from "contract" */
/** @import { Answer, Trouble } from "../api.js" */
/** @import { Layout, Turn } from "../store/format.js" */
/** @import { Match } from "./match.js" */

/**
 * Why a cell is marked, and which remedy to offer besides changing it.
 * @typedef {{ reason: string, remedy?: "rescore" | "earlier" }} Fault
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
   * Checks every card, and keeps what the check settles: the points of dice, and a legal order.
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
  const faults = new Map();
  /** @type {Map<Turn, number>} */
  const refusedAt = new Map();
  for (;;) {
    const { reply, ...trouble } = checkLog(match, log);
    if (!reply) return trouble;
    if ("scored" in reply) {
      // While a cell is marked, every turn stays in its place, for when the cause is put right.
      const inPlace = turns.map((turn) => turnIn(reply.scored, turn.box) ?? turn);
      return { reply: { turns: faults.size ? inPlace : reply.scored, faults } };
    }
    const { index, fault } = reply;
    const [turn] = log.splice(index, 1);
    if (index <= (refusedAt.get(turn) ?? -1)) faults.set(JSON.stringify(turn), fault);
    else log.push(turn);
    refusedAt.set(turn, index);
  }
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
    return { ...turn, points, extra: extraMark(layout, log.slice(0, index), turn.throws) };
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

/**
 * A refusal in a player's words. The service's own are for programmers.
 * @param {Layout} layout
 * @param {Turn[]} earlier
 * @param {Turn} turn
 * @param {ProblemDetails} problem
 * @returns {Fault}
 */
function explained(
  layout,
  earlier,
  { box, points = 0, extra, throws },
  { type, legal_boxes = [] },
) {
  const name = extraName(layout);
  const follows = name && turnIn(earlier, layout.extra_yahtzee.box);
  const legal = listed(
    legal_boxes.map((id) => boxName(layout, id)),
    "disjunction",
  );
  const scores = layout.boxes.find(({ id }) => id === box)?.scores;
  if (type.endsWith("box-order")) {
    return { reason: `These rules fill the card from the top down, and ${legal} comes first.` };
  }
  if (type.endsWith("joker-rule")) {
    return {
      reason: `These dice are an extra ${name}, which must go in ${legal}.`,
      remedy: "earlier",
    };
  }
  if (throws) return { reason: "These throws cannot follow one another." };
  if (!scores?.includes(points)) return { reason: `No dice score ${points} in this box.` };
  if (extra && !follows) {
    return { reason: `This is an extra ${name}, but nothing is written in ${name} before it.` };
  }
  if (follows && !extra) {
    const reason = `${points} here takes five alike. After ${name}, that is an extra ${name}.`;
    return { reason, remedy: "earlier" };
  }
  const dice = extra ? `no extra ${name} scores` : "no dice score";
  return { reason: `With the rest of this card as it is, ${dice} ${points} here.` };
}
