/** What a list says of each saved game. None of it is stored, so none of it can be out of date. */

import { DealtDice } from "../game/dealt-dice.js";
import { Match } from "../game/match.js";
import { Referee } from "../game/referee.js";
import { isFinished, totalOf } from "../game/sums.js";
import { askLayout } from "../rules/catalogue.js";

/** @import { SavedGame } from "../store/format.js" */

/**
 * @typedef {object} Summary
 * @property {SavedGame} record
 * @property {number[]} [totals] absent until every turn is scored
 * @property {boolean} finished
 * @property {Summary[]} versions all those of its game, itself included, the latest first
 */

/**
 * @param {SavedGame[]} records the latest first
 * @returns {Summary[]}
 */
export function summariesOf(records) {
  /** @type {Map<string, Summary[]>} */
  const games = new Map();
  return records.map((record) => {
    const versions = games.get(record.id) ?? [];
    const summary = { record, ...standingOf(record), versions };
    versions.push(summary);
    games.set(record.id, versions);
    return summary;
  });
}

/**
 * A game counts once, by the latest of its versions that is finished.
 * @param {Summary} summary
 */
export const isCounted = (summary) => summary === summary.versions.find((one) => one.finished);

/**
 * Dice that were never scored here, as those of a link or of version 1, are sent to the service.
 * @param {SavedGame} record
 */
function standingOf(record) {
  const { game } = record;
  const layout = record.layout ?? askLayout(game).reply;
  if (!layout) return { finished: false };
  const isScored = () => game.turns.flat().every(({ points }) => points !== undefined);
  if (!isScored()) {
    const match = new Match(record, layout);
    if (game.seed) new DealtDice(match).replay();
    else new Referee().check(match);
  }
  const totals = isScored() ? game.turns.map((turns) => totalOf(layout, turns)) : undefined;
  return { totals, finished: isFinished(layout, game.turns) };
}
