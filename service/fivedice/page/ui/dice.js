/** Dice as pictures, with pips for the eye and text for a screen reader. */

import { button } from "./controls.js";
import { h } from "./dom.js";

/** @import { Throw } from "../store/format.js" */

export const THROWS = 3;
export const THROW_NAMES = ["First throw", "Second throw", "Third throw"];
export const FACES = [1, 2, 3, 4, 5, 6];
export const SLOTS = [0, 1, 2, 3, 4];

// Each pip is a line of no length with round ends.
const CENTRE = "M12 12h0";
const TWO = "M17 7h0M7 17h0";
const FOUR = `${TWO}M7 7h0M17 17h0`;
const SIX = "M7.4 6.4h0m0 5.6h0m0 5.6h0M16.6 6.4h0m0 5.6h0m0 5.6h0";
const PIPS = ["", CENTRE, TWO, TWO + CENTRE, FOUR, FOUR + CENTRE, SIX];

/**
 * The picture alone. Face 0 is an empty place for a die.
 * @param {number} face
 * @param {Record<string, unknown>} [props]
 */
export function die(face, props = {}) {
  const picture = { viewBox: "0 0 24 24", "aria-hidden": true, ...props };
  return h(face ? "svg.die" : "svg.die.blank", picture, h("path", { d: PIPS[face] }));
}

/**
 * A small row of dice to be read. Given a keep, those held stand out.
 * @param {number[]} dice
 * @param {number[]} [keep]
 */
export function diceRow(dice, keep) {
  const held = slotsOf(dice, keep ?? dice);
  const label = dice.join(" ") + (keep ? `, holding ${keep.join(" ") || "none"}` : "");
  const pictures = dice.map((face, slot) => die(face, { class: !held.includes(slot) && "loose" }));
  return h("span.dice-row", { role: "img", "aria-label": label }, pictures);
}

/**
 * One button for each face.
 * @param {((face: number) => unknown) | false} enter false while no die can be entered
 */
export function faceKeys(enter) {
  return FACES.map((face) => {
    const props = { "aria-label": `Enter ${face}`, "aria-keyshortcuts": face };
    return button(".key", enter && (() => enter(face)), props, die(face));
  });
}

/**
 * Where some faces lie among the dice.
 * @param {number[]} dice
 * @param {number[]} faces
 * @param {number[]} [preferred] the slots to choose first among equal dice
 */
export function slotsOf(dice, faces, preferred = []) {
  const free = [...new Set([...preferred, ...SLOTS])];
  return faces.flatMap((face) => {
    const index = free.findIndex((slot) => dice[slot] === face);
    return index < 0 ? [] : free.splice(index, 1);
  });
}

/**
 * Lays out a reroll. The service sorts its dice, but those held should stay where they lie.
 * @param {number[]} before
 * @param {number[]} held slots of `before`
 * @param {number[]} after all five dice, in any order
 */
export function laidAround(before, held, after) {
  const faces = held.map((slot) => before[slot]);
  const kept = slotsOf(after, faces);
  const fresh = after.filter((_, slot) => !kept.includes(slot));
  return SLOTS.map((slot) => (held.includes(slot) ? before[slot] : (fresh.shift() ?? 0)));
}

/**
 * The faces that are held.
 * @param {Throw} thrown
 */
export const keepOf = ({ dice, held }) => held.map((slot) => dice[slot]).sort();

/**
 * The start of the next throw, when only the dice that are held still lie there.
 * @param {Throw} thrown
 */
export function pickedUp({ dice, held }) {
  return { dice: dice.map((face, slot) => (held.includes(slot) ? face : 0)), held: [...held] };
}

/**
 * Lays out the throws of a turn as the service gives them.
 * @param {{ dice: number[], keep?: number[] }[]} throws
 */
export function laidOut(throws) {
  /** @type {Throw} */
  let last = { dice: [], held: [] };
  return throws.map(({ dice: thrown, keep = [] }) => {
    const dice = laidAround(last.dice, last.held, thrown);
    last = { dice, held: slotsOf(dice, keep, last.held) };
    return last;
  });
}

/**
 * A list of slots with one added, or taken out if it was there.
 * @param {number[]} slots
 * @param {number} slot
 */
export function toggled(slots, slot) {
  return slots.includes(slot) ? slots.filter((other) => other !== slot) : [...slots, slot];
}

/**
 * The throws of a turn, to be read.
 * @param {Throw[]} throws
 */
export function throwsRow(throws) {
  const rows = throws.map((one, index) => diceRow(one.dice, throws[index + 1] && keepOf(one)));
  return h("span.throws-row", {}, rows);
}
