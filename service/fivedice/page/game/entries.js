/** The changes that can be made to a sheet. Each edits a game in place, and no other cell. */

import { extraMark, turnIn } from "./sums.js";

/** @import { Game, Layout, Throw, Turn } from "../store/format.js" */

/** @typedef {{ player: number, box: string }} Cell */

/** @type {(game: Game, cell: Cell) => number} */
const placeOf = ({ turns }, { player, box }) => turns[player].findIndex((turn) => turn.box === box);

/** @type {(game: Game, cell: Cell) => Turn | undefined} */
export const turnAt = ({ turns }, { player, box }) => turnIn(turns[player], box);

/**
 * Gives a player one more turn. That is the turn which their dice in the tray belong to, so it
 * ends there, however it is written.
 * @param {Game} game
 * @param {number} player
 * @param {Turn} turn
 * @param {number} [place] in the order of play
 */
function addTurn(game, player, turn, place = game.turns[player].length) {
  game.turns[player].splice(place, 0, turn);
  // An empty tray would keep the next turn from whoever is due.
  if (game.tray?.player === player || !game.tray?.throws[0].dice.some(Boolean))
    game.tray = undefined;
}

/**
 * Writes the dice that are in the tray.
 * @param {Game} game
 * @param {Layout} layout
 * @param {Cell} cell
 * @param {number | undefined} points
 */
export function writeDice(game, layout, { player, box }, points) {
  if (game.tray?.player !== player || turnAt(game, { player, box })) return;
  const { throws, final } = game.tray;
  throws[throws.length - 1].held = [];
  const extra = extraMark(layout, game.turns[player], { box, throws, final });
  addTurn(game, player, { box, points, extra, throws, final });
}

/**
 * A cell that is filled already keeps its place in the order of play. It keeps its dice too,
 * unless they were scored as something else.
 * @param {Game} game
 * @param {Layout} layout
 * @param {Cell} cell
 * @param {number} points
 * @param {boolean} isExtra
 */
export function writePoints(game, layout, cell, points, isExtra) {
  const turns = game.turns[cell.player];
  const old = turnAt(game, cell);
  const turn = { box: cell.box, points, extra: isExtra || undefined };
  if (!old) return addTurn(game, cell.player, turn);
  const place = placeOf(game, cell);
  turns[place] =
    old.throws && (old.points ?? points) === points
      ? { ...old, points, extra: extraMark(layout, turns.slice(0, place), old) }
      : turn;
}

/** @type {(game: Game, cell: Cell) => void} */
export function clear({ turns }, { player, box }) {
  turns[player] = turns[player].filter((turn) => turn.box !== box);
}

/**
 * Leaves the points of a turn with dice for the referee to give.
 * @param {Turn | undefined} turn
 */
export function rescore(turn) {
  if (turn?.throws) Object.assign(turn, { points: undefined, extra: undefined });
}

/**
 * Moves a turn to another cell. If that is filled, the two change places.
 * @param {Game} game
 * @param {Cell} from
 * @param {Cell} to
 */
export function move(game, from, to) {
  const [moved, displaced] = [turnAt(game, from), turnAt(game, to)];
  if (!moved) return;
  if (from.player !== to.player) {
    const [left, taken] = [placeOf(game, from), placeOf(game, to)];
    game.turns[from.player].splice(left, 1, ...(displaced ? [displaced] : []));
    if (displaced) game.turns[to.player][taken] = moved;
    else addTurn(game, to.player, moved, left);
  }
  moved.box = to.box;
  if (displaced) displaced.box = from.box;
  if (from.box !== to.box) [moved, displaced].forEach(rescore);
}

/**
 * Says that a turn was played just before the one in another box of its card.
 * @param {Game} game
 * @param {Cell} cell
 * @param {string} box
 */
export function playBefore(game, cell, box) {
  const turn = turnAt(game, cell);
  if (!turn) return;
  clear(game, cell);
  game.turns[cell.player].splice(placeOf(game, { ...cell, box }), 0, turn);
  rescore(turn);
}

/**
 * Says that some turns were played after the others of their card, and in this order.
 * @param {Game} game
 * @param {number} player
 * @param {string[]} boxes
 */
export function playLast({ turns }, player, boxes) {
  const late = boxes.flatMap((box) => turnIn(turns[player], box) ?? []);
  turns[player] = [...turns[player].filter((turn) => !late.includes(turn)), ...late];
}

/**
 * Changes one die, in every throw through which it was held.
 * @param {Throw[]} throws
 * @param {number} index of a throw
 * @param {number} slot
 * @param {number} face
 */
export function correctDie(throws, index, slot, face) {
  let at = index;
  while (throws[at - 1]?.held.includes(slot)) at--;
  do throws[at].dice[slot] = face;
  while (throws[at++].held.includes(slot) && throws[at]);
}
