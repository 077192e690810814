/** One player's card in two halves, which leaves a phone room for the tray. */

import { columnsOf } from "../rules/columns.js";
import { h } from "../ui/dom.js";
import { cellView } from "./cell.js";
import { nextBonus, sumsOf } from "./sums.js";

/** @import { Tag } from "../ui/dom.js" */
/** @import { Scores } from "./sheet.js" */

/**
 * @param {Scores} scores
 * @param {number} player
 */
export function cardView(scores, player) {
  const { layout, players } = scores;
  const turns = scores.turns[player];
  const [column] = columnsOf(layout);
  const { bonus, extraBonus, difference = 0 } = sumsOf(column, turns);
  const next = nextBonus(column, turns);
  const progress = next ? `${next.missing} more for ${next.points}` : !bonus && "out of reach";
  const boxes = (/** @type {string} */ section) =>
    layout.boxes
      .filter((box) => box.section === section)
      .map((box) => cellView(scores, player, box, h("span", {}, box.name)));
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
    h(
      "div.half",
      {},
      boxes("upper"),
      layout.upper_bonus && sum("Bonus", bonus, progress),
      layout.extra_yahtzee.bonus > 0 && sum("Extra bonus", extraBonus),
    ),
    h("div.half", {}, boxes("lower"), layout.difference && sum("Difference", difference)),
  );
}
