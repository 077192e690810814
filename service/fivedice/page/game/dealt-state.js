/** The service's state of a game with dealt dice, in the form in which the page keeps it. */

import { laidAround, laidOut, SLOTS, slotsOf, THROWS } from "../ui/dice.js";
import { extraMark } from "./sums.js";

/** @import { CurrentTurn, PlayerState } from "contract" */
/** @import { Deal, Layout, Turn } from "../store/format.js" */

/** @type {Deal} */
export const NOT_THROWN = {
  dice: SLOTS.map(() => 0),
  held: [],
  isThrown: false,
  rerollsLeft: THROWS - 1,
};

/**
 * What the player has done with these dice stays, be it here or where a link was made.
 * @param {CurrentTurn} turn
 * @param {number[] | undefined} keep if the last action was a reroll
 * @param {Deal} [before]
 * @returns {Deal}
 */
export function dealOf(turn, keep, before = { ...NOT_THROWN, isThrown: Boolean(keep) }) {
  const isSameThrow = String(before.dice.toSorted()) === String(turn.dice);
  const dice = isSameThrow ? before.dice : laidAround(before.dice, before.held, turn.dice ?? []);
  return {
    dice,
    held: isSameThrow ? before.held : slotsOf(dice, keep ?? [], before.held),
    isThrown: before.isThrown,
    rerollsLeft: turn.rerolls_left,
    announced: turn.announced ?? before.announced,
    options: turn.options,
    announceable: turn.announceable,
  };
}

/**
 * @param {Layout} layout
 * @param {PlayerState} player
 * @returns {Turn[]}
 */
export function turnsOf(layout, { turns, card }) {
  return turns.map(({ box, throws: logged = [] }, index) => {
    const throws = laidOut(logged);
    const earlier = turns.slice(0, index).map((turn) => ({ box: turn.box }));
    return {
      box,
      points: card.boxes?.[box] ?? 0,
      extra: extraMark(layout, earlier, { box, throws }),
      throws,
    };
  });
}
