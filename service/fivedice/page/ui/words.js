/** Numbers and moves in words. */

/** @import { RerollChoice, ScoreChoice } from "contract" */
/** @import { Layout } from "../store/format.js" */

/** @typedef {RerollChoice | ScoreChoice} Choice */

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(items: string[], type?: Intl.ListFormatType) => string} */
export const listed = (items, type) => new Intl.ListFormat("en-GB", { type }).format(items);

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

/** @type {(layout: Layout, id: string) => string} */
export const plainName = ({ boxes }, id) => boxes.find((box) => box.id === id)?.name ?? id;

/**
 * A box's name, with its column's if the layout has several.
 * @param {Layout} layout
 * @param {string} id
 */
export function boxName(layout, id) {
  const name = plainName(layout, id);
  const column = layout.columns?.find((one) => id.startsWith(`${one.id}.`));
  return column ? `${name} (${column.name})` : name;
}

/**
 * @param {Layout} layout
 * @param {Choice} choice
 */
export function choiceText(layout, choice) {
  if (choice.action === "score") return `Write ${choice.points} in ${boxName(layout, choice.box)}`;
  return choice.keep.length ? `Hold ${choice.keep.join(" ")}` : "Throw all five again";
}
