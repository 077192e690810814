/**
 * Tells which of two snapshots of a game is the later, without trusting any clock.
 *
 * Each stored copy of a game is a *writer*, and a snapshot counts the edits of every writer that
 * led to it: a version vector. It counts corrections apart, which are the edits that changed or
 * removed an entry. So two devices that only wrote the same cells have not gone different ways.
 */

import { UNIDENTIFIED } from "./format.js";
import { isSame } from "./storage.js";

/** @import { Counts, Game, Snapshot, Throw, Turn } from "./format.js" */

/** @type {(one: Counts, other: Counts) => boolean} */
const hasSeen = (one, other) => Object.entries(other).every(([key, count]) => one[key] >= count);

/** @type {(one: Snapshot, other: Snapshot) => boolean} */
const isLater = (one, other) => hasSeen(one.edits, other.edits) && !hasSeen(other.edits, one.edits);

/** @type {(one: Game, other: Game) => boolean} */
export const hasSameEntries = (one, other) => includes(one, other) && includes(other, one);

/**
 * A game that has no id of its own can only be known by its entries.
 * @type {(one: Snapshot, other: Snapshot) => boolean}
 */
export const isSameGame = (one, other) =>
  one.id === other.id ||
  ([one, other].some(({ id }) => id.startsWith(UNIDENTIFIED)) &&
    hasSameEntries(one.game, other.game));

/**
 * Whether one snapshot can take the place of another with no loss.
 * @param {Snapshot} one
 * @param {Snapshot} other
 */
export function supersedes(one, other) {
  if (isLater(one, other) || isLater(other, one)) return isLater(one, other);
  return (
    includes(one.game, other.game) &&
    (hasSeen(one.corrections, other.corrections) || includes(other.game, one.game))
  );
}

/**
 * The counts of a snapshot that takes the place of all these.
 * @param {Snapshot[]} snapshots
 */
export function joinedCounts(snapshots) {
  const highest = (/** @type {"edits" | "corrections"} */ kind) =>
    Object.fromEntries(
      snapshots.flatMap((one) => Object.entries(one[kind])).sort(([, a], [, b]) => a - b),
    );
  return { edits: highest("edits"), corrections: highest("corrections") };
}

/**
 * Notes that a writer has just changed a game.
 * @param {Snapshot} snapshot
 * @param {string} writer
 * @param {Game} before
 */
export function countEdit(snapshot, writer, before) {
  const count = (snapshot.edits[writer] ?? 0) + 1;
  snapshot.edits[writer] = count;
  if (!includes(snapshot.game, before)) snapshot.corrections[writer] = count;
  snapshot.saved = new Date().toISOString();
}

/**
 * Whether a game has all that was entered in another: names, cells and dice.
 * @param {Game} game
 * @param {Game} other
 */
function includes(game, other) {
  const setupOf = (/** @type {Game} */ { ruleset, rules, seed, players }) => [
    [ruleset, rules, seed],
    players.map(({ name, bot }) => [name, bot]),
  ];
  if (!isSame(setupOf(game), setupOf(other))) return false;
  const { actions, deal, turns, tray } = other;
  if (actions) {
    const hasGoneOn = game.actions?.[actions.length] || game.deal?.isThrown || !deal?.isThrown;
    return Boolean(hasGoneOn) && startsWith(game.actions ?? [], actions);
  }
  const hasTurns = (/** @type {Turn[]} */ own, /** @type {number} */ player) =>
    startsWith(game.turns[player].map(entryOf), own.map(entryOf));
  if (!turns.every(hasTurns)) return false;
  if (!tray) return true;
  const written = game.turns[tray.player][turns[tray.player].length];
  const sameTurn = written ?? (game.tray?.player === tray.player ? game.tray : undefined);
  return hasDice(sameTurn?.throws ?? [], tray.throws);
}

/** @type {(list: unknown[], start: unknown[]) => boolean} */
const startsWith = (list, start) => isSame(list.slice(0, start.length), start);

/**
 * The points of dice come from the referee, and so are no entry.
 * @param {Turn} turn
 */
const entryOf = ({ box, points, extra, throws, final }) =>
  throws ? [box, throws, Boolean(final)] : [box, points, Boolean(extra)];

/** @type {(throws: Throw[], others: Throw[]) => boolean} */
const hasDice = (throws, others) =>
  others.every(({ dice }, index) =>
    dice.every((face, slot) => !face || face === throws[index]?.dice[slot]),
  );
