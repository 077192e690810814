/** The scores: everyone's side by side, or on a phone with the tray open, one player's card. */

import { extraName } from "../rules/words.js";
import { isSame } from "../store/storage.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { badge } from "./players.js";
import { nextBonus, totalsOf, turnIn } from "./sums.js";

/** @import { Box, Seat } from "contract" */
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
 * @property {string} [hinted] the box that the hint names
 * @property {() => void} [rename]
 */

const UNSCORED = "…";

/** @type {(layout: Layout, section: string) => Box[]} */
const boxesOf = ({ boxes }, section) => boxes.filter((box) => box.section === section);

/**
 * A cell is a button even while it cannot be used, so that it keeps the focus when it is written.
 * @param {Scores} scores
 * @param {number} player
 * @param {Box} box
 * @param {View} [name] the box's, where no row heading gives it
 */
function cellView({ players, turns, layout, input, current, hinted }, player, box, name) {
  const cell = { player, box: box.id };
  const turn = turnIn(turns[player], box.id);
  const option = player === current && input?.options.find((one) => one.box === box.id);
  const bonus = option ? option.upper_bonus + option.yahtzee_bonus : 0;
  const isMarked = input?.marked.some((other) => isSame(other, cell));
  const isHinted = option && hinted === box.id;
  const score = option ? option.points : turn && (turn.points ?? UNSCORED);
  const spoken = [
    `${players[player].name}, ${box.name}: ${score ?? "open"}${bonus ? ` +${bonus} bonus` : ""}`,
    option && "to write",
    score === UNSCORED && "not scored yet",
    turn?.extra && `extra ${extraName(layout)}`,
    isMarked && "cannot be right",
    isHinted && "hint",
  ];
  const classes = {
    filled: turn,
    offered: option,
    zero: score === 0,
    extra: turn?.extra,
    marked: isMarked,
    hinted: isHinted,
    moving: isSame(input?.moving, cell),
  };
  const props = {
    "aria-label": spoken.filter(Boolean).join(", "),
    class: Object.entries(classes)
      .flatMap(([key, isOn]) => (isOn ? key : []))
      .join(" "),
  };
  const value = h("span.score", {}, score, bonus > 0 && h("small", {}, ` +${bonus}`));
  return button(".box", input?.tapCell(cell), props, name, " ", value);
}

/** @param {Scores} scores */
export function sheetView(scores) {
  const { players, turns, layout, current, rename } = scores;
  const totals = turns.map((own) => totalsOf(layout, own));
  // A column with nothing in it has no sums, so that it prints as a blank one.
  const classOf = (/** @type {number} */ player) =>
    `${player === current ? "current" : ""} ${turns[player].length ? "" : "empty"}`;
  /** @type {(selector: string, name: string, cell: (player: number) => View) => Tag} */
  const row = (selector, name, cell) =>
    h(
      selector,
      {},
      h("th", { scope: "row" }, name),
      players.map((_, player) => h("td", { class: classOf(player) }, cell(player))),
    );
  const boxRows = (/** @type {string} */ section) =>
    boxesOf(layout, section).map((box) =>
      row("tr", box.name, (player) => cellView(scores, player, box)),
    );
  const bonusCell = (/** @type {number} */ player) => {
    const next = nextBonus(layout, turns[player]);
    return totals[player].bonus || (next ? h("small", {}, `${next.missing} to go`) : 0);
  };
  const names = players.map(({ name }, player) =>
    h(
      "th",
      { scope: "col", title: name, class: classOf(player) },
      button(".name", rename, {}, badge(players, player), h("span.clip", {}, name)),
    ),
  );
  const { upper_bonus: bonus, extra_yahtzee: extra } = layout;
  const extraRow = totals.some(({ extraBonus }) => extraBonus) ? "tr.sum" : "tr.sum.printed";
  const table = h(
    "table.sheet",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, h("span.unseen", {}, "Box")), names)),
    h(
      "tbody",
      {},
      boxRows("upper"),
      bonus && row("tr.sum", "Upper total", (player) => totals[player].upper),
      bonus && row("tr.sum", `Bonus at ${bonus.threshold}`, bonusCell),
      boxRows("lower"),
      extra.bonus > 0 && row(extraRow, "Extra bonus", (player) => totals[player].extraBonus),
    ),
    h(
      "tfoot",
      {},
      row("tr.total", "Total", (player) => totals[player].total),
    ),
  );
  return h("section.panel.scrolls.whole", { "aria-label": "The sheet" }, table);
}

/**
 * @param {Scores} scores
 * @param {number} player
 */
export function cardView(scores, player) {
  const { layout, players } = scores;
  const turns = scores.turns[player];
  const { bonus, extraBonus } = totalsOf(layout, turns);
  const next = nextBonus(layout, turns);
  const progress = next ? `${next.missing} more for ${next.points}` : !bonus && "out of reach";
  const boxes = (/** @type {string} */ section) =>
    boxesOf(layout, section).map((box) => cellView(scores, player, box, h("span", {}, box.name)));
  /** @type {(name: string, points: number, note?: string | false) => Tag} */
  const sum = (name, points, note) =>
    h(
      "div.box.sum",
      {},
      h("span", {}, name, h("small", {}, note)),
      h("span.score", {}, points || null),
    );
  return h(
    "section.panel.scrolls.card",
    { "aria-label": `${players[player].name}’s card` },
    h("div.column", {}, boxes("upper"), layout.upper_bonus && sum("Bonus", bonus, progress)),
    h("div.column", {}, boxes("lower"), extraBonus > 0 && sum("Extra bonus", extraBonus)),
  );
}
