/**
 * The sheet. It is one table with a column for each player or, where a card has columns of its own,
 * one table for each player.
 */

import { columnsOf } from "../rules/columns.js";
import { columnRule, differenceRule } from "../rules/words.js";
import { button, icon } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { cellView } from "./cell.js";
import { badge } from "./players.js";
import { nextBonus, sumsOf, totalOf, turnIn } from "./sums.js";

/** @import { Seat } from "contract" */
/** @import { Column } from "../rules/columns.js" */
/** @import { Layout, Turn } from "../store/format.js" */
/** @import { Tag, View } from "../ui/dom.js" */
/** @import { Input } from "./tray.js" */

/**
 * @typedef {object} Scores
 * @property {Seat[]} players
 * @property {Turn[][]} turns
 * @property {Layout} layout
 * @property {Input} [input] what makes the cells respond
 * @property {number} [current] the player to move
 * @property {number} [viewed] the player whose columns a phone shows
 * @property {string} [hinted] the box that the hint names
 * @property {() => void} [rename]
 */
/**
 * One column of a table: a column of one player's card.
 * @typedef {ReturnType<typeof sumsOf> & { player: number, column: Column, classes: string }} Strip
 */

/** @param {Scores} scores */
export function sheetView(scores) {
  const { players, layout } = scores;
  const props = { "aria-label": "The sheet" };
  const footnote = layout.difference && h("p.printed.footnote", {}, differenceRule(layout));
  if (!layout.columns) {
    return h("section.panel.scrolls.whole", props, playersTable(scores), footnote);
  }
  const tables = players.map((_, player) => columnsTable(scores, player));
  const isWide = layout.columns.length > 5;
  return h(
    "section.panel.scrolls.whole.by-player",
    { ...props, class: isWide && "wide" },
    tables,
    footnote,
  );
}

/** @param {Scores} scores */
function playersTable(scores) {
  const strips = scores.players.map((_, player) =>
    stripOf(scores, player, columnsOf(scores.layout)[0]),
  );
  const names = strips.map(({ player, classes }) =>
    h(
      "th",
      { scope: "col", title: scores.players[player].name, class: classes },
      nameButton(scores, player),
    ),
  );
  return h(
    "table.sheet",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, h("span.unseen", {}, "Box")), names)),
    h("tbody", {}, bodyRows(scores, strips)),
    h(
      "tfoot",
      {},
      row("tr.total", "Total", strips, ({ total }) => total),
    ),
  );
}

/** @type {(scores: Scores, player: number) => Tag} */
function columnsTable(scores, player) {
  const { layout, turns, players, current, viewed } = scores;
  const strips = columnsOf(layout).map((column) =>
    stripOf({ ...scores, current: undefined }, player, column),
  );
  const isMultiplied = strips.some(({ column }) => column.times > 1);
  const total = h(
    "td",
    { colspan: strips.length, class: !turns[player].length && "empty" },
    totalOf(layout, turns[player]),
  );
  return h(
    "table.sheet",
    {
      "aria-label": `${players[player].name}’s columns`,
      class: `${player === viewed ? "viewed" : ""} ${player === current ? "to-move" : ""}`,
    },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "col" }, nameButton(scores, player)),
        strips.map(({ column }) => columnHeading(column, isMultiplied)),
      ),
    ),
    h(
      "tbody",
      {},
      bodyRows(scores, strips),
      isMultiplied && row("tr.sum", "Sum", strips, ({ subtotal }) => subtotal),
    ),
    h(
      "tfoot",
      {},
      row("tr.column-totals", isMultiplied ? "Multiplied" : "Sum", strips, (strip) => strip.total),
      h("tr.total", {}, h("th", { scope: "row" }, "Total"), total),
    ),
  );
}

/** @type {(scores: Scores, player: number, column: Column) => Strip} */
function stripOf({ turns, current }, player, column) {
  // A column with nothing in it has no sums on paper, so that it prints as a blank one.
  const isEmpty = !column.boxes.some(({ id }) => turnIn(turns[player], id));
  const classes = `${player === current ? "current" : ""} ${isEmpty ? "empty" : ""}`;
  return { player, column, classes, ...sumsOf(column, turns[player]) };
}

/** @type {(scores: Scores, player: number) => Tag} */
const nameButton = ({ players, rename }, player) =>
  button(".name", rename, {}, badge(players, player), h("span.clip", {}, players[player].name));

/** @type {(column: Column, isAmongMultiplied: boolean) => Tag} */
function columnHeading(column, isAmongMultiplied) {
  const { name, order, times, first_throw, announced } = column;
  const signs = [
    (order === "forced" || order === "upward") && icon(order),
    announced && icon("announced"),
    first_throw && "1st",
    times > 1 && `×${times}`,
  ].filter(Boolean);
  const plain = isAmongMultiplied ? "×1" : icon("free");
  return h(
    "th",
    { scope: "col", title: `${name} ${columnRule(column)}.` },
    h("span.signs", {}, signs.length ? signs : plain),
    h("span.column-name.clip", {}, name),
  );
}

/** @type {(selector: string, name: string, strips: Strip[], cell: (strip: Strip) => View) => Tag} */
function row(selector, name, strips, cell) {
  const cells = strips.map((strip) => h("td", { class: strip.classes }, cell(strip)));
  return h(selector, {}, h("th", { scope: "row" }, name), cells);
}

/**
 * Every row is there from the start, so that no reply of the service moves a cell.
 * @param {Scores} scores
 * @param {Strip[]} strips
 */
function bodyRows(scores, strips) {
  const { boxes, upper_bonus: bonus, extra_yahtzee: extra, difference } = strips[0].column;
  const lastOfDifference = boxes.findLast(
    ({ id }) => id === difference?.high || id === difference?.low,
  );
  const boxRows = (/** @type {string} */ section) =>
    boxes.flatMap((box, index) => {
      if (box.section !== section) return [];
      const own = row("tr", box.name, strips, ({ player, column }) =>
        cellView(scores, player, column.boxes[index]),
      );
      if (box !== lastOfDifference) return own;
      return [own, row("tr.sum", "Difference", strips, (strip) => strip.difference)];
    });
  const bonusCell = (/** @type {Strip} */ strip) => {
    const next = nextBonus(strip.column, scores.turns[strip.player]);
    return strip.bonus || (next ? h("small", {}, `${next.missing} to go`) : 0);
  };
  return [
    ...boxRows("upper"),
    bonus && row("tr.sum", "Upper total", strips, ({ upper }) => upper),
    bonus && row("tr.sum", `Bonus at ${bonus.threshold}`, strips, bonusCell),
    ...boxRows("lower"),
    extra.bonus > 0 && row("tr.sum", "Extra bonus", strips, ({ extraBonus }) => extraBonus),
  ];
}
