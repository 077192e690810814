/** Numbers and moves in words. */

/** @import { GameState, RerollChoice, ScoreChoice } from "contract" */

/** @typedef {RerollChoice | ScoreChoice} Choice */

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/**
 * A probability, which is never rounded to a certainty.
 * @param {number} probability
 */
export function percent(probability) {
  if (probability > 0 && probability < 0.01) return "<1%";
  if (probability < 1 && probability > 0.99) return ">99%";
  return `${Math.round(100 * probability)}%`;
}

/** @param {number} probability */
export const finePercent = (probability) => `${(100 * probability).toFixed(1)}%`;

/** @param {number} points */
export function signed(points) {
  const size = Math.abs(points).toFixed(1);
  return size === "0.0" ? "0" : (points < 0 ? "−" : "+") + size;
}

/**
 * @param {GameState} state
 * @param {string} id
 */
export const boxName = (state, id) => state.boxes.find((box) => box.id === id)?.name ?? id;

/**
 * @param {GameState} state
 * @param {Choice} choice
 */
export function choiceText(state, choice) {
  if (choice.action === "score") return `Write ${choice.points} in ${boxName(state, choice.box)}`;
  return choice.keep.length ? `Hold ${choice.keep.join(" ")}` : "Throw all five again";
}
