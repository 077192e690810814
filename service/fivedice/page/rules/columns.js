/** A card as its columns. A card without any is one column, so nothing else needs two cases. */

/** @import { ColumnDefinition } from "contract" */
/** @import { Layout, Turn } from "../store/format.js" */

/**
 * The layout of one column, whose boxes keep their full ids, such as "down.ones".
 * @typedef {Omit<Layout, "columns"> & ColumnDefinition} Column
 */

/** @type {ColumnDefinition} */
export const PLAIN = {
  id: "",
  name: "",
  order: "free",
  times: 1,
  first_throw: false,
  announced: false,
};

export const NOT_SOLVABLE =
  "These rules are too large to solve exactly, so there are no hints, bots or review.";

/** @param {Pick<Layout, "columns" | "difference">} layout */
export const isSolvable = ({ columns, difference }) => !columns && !difference;

/** @type {WeakMap<Layout, Column[]>} */
const known = new WeakMap();

/** @param {Layout} layout */
export function columnsOf(layout) {
  const columns = known.get(layout) ?? (layout.columns ?? [PLAIN]).map((one) => cut(layout, one));
  known.set(layout, columns);
  return columns;
}

/**
 * @param {Layout} layout
 * @param {ColumnDefinition} column
 * @returns {Column}
 */
function cut({ boxes, upper_bonus, extra_yahtzee: extra, difference }, column) {
  const prefix = column.id && `${column.id}.`;
  return {
    ...column,
    boxes: boxes.filter((box) => (box.column ?? "") === column.id),
    upper_bonus,
    extra_yahtzee: { ...extra, box: extra.box && prefix + extra.box },
    difference: difference && {
      high: prefix + difference.high,
      low: prefix + difference.low,
      times: difference.times && prefix + difference.times,
    },
  };
}

/** @type {(layout: Layout, box: string) => Column} */
export const columnOf = (layout, box) =>
  columnsOf(layout).find(({ id }) => box.startsWith(`${id}.`)) ?? columnsOf(layout)[0];

/**
 * The one box that may come next in a column that has an order.
 * @param {Column} column
 * @param {Turn[]} turns
 */
export function nextBox({ boxes, order }, turns) {
  const open = boxes.filter(({ id }) => !turns.some(({ box }) => box === id));
  return order === "free" ? undefined : open.at(order === "upward" ? -1 : 0)?.id;
}
