/** Why a turn cannot go in a box, in a player's words. The service's own are for programmers. */

import { columnOf } from "../rules/columns.js";
import { columnRule, extraName } from "../rules/words.js";
import { listed, plainName } from "../ui/words.js";
import { extraMark, turnIn } from "./sums.js";

/** @import { ProblemDetails } from "contract" */
/** @import { Column } from "../rules/columns.js" */
/** @import { Layout, Turn } from "../store/format.js" */
/** @import { Input } from "./tray.js" */

/**
 * @param {Column} column
 * @param {string[]} legal boxes, of any column
 */
function anyOf(column, legal) {
  const names = column.boxes.filter(({ id }) => legal.includes(id)).map(({ name }) => name);
  return listed(names, "disjunction");
}

/** @type {(column: Column, legal: string[]) => string} */
export function orderReason(column, legal) {
  const rule = column.id
    ? `${column.name} ${columnRule(column)}`
    : "These rules fill the card in order";
  return `${rule}, and ${anyOf(column, legal)} comes first.`;
}

/** @type {(layout: Layout, column: Column, legal: string[]) => string} */
const jokerReason = (layout, column, legal) =>
  `These dice are an extra ${extraName(layout)}, which must go in ${anyOf(column, legal)}.`;

/**
 * Why the dice in the tray are not offered an open box.
 * @param {Input} input
 * @param {string} box
 */
export function whyNot({ match: { game, layout }, options, turns, player, thrown }, box) {
  const column = columnOf(layout, box);
  const legal = options.map((option) => option.box);
  const announced = game.deal?.announced;
  if (announced && legal.length === 1 && legal[0] === announced) {
    return `You announced ${plainName(layout, announced)}, so this turn must end there.`;
  }
  if (!anyOf(column, legal)) return `${column.name} ${columnRule(column)}.`;
  const isJoker =
    column.extra_yahtzee.joker === "forced" &&
    extraMark(layout, turns[player], { box, throws: [thrown] });
  return isJoker ? jokerReason(layout, column, legal) : orderReason(column, legal);
}

/**
 * Why the referee refused a turn.
 * @param {Layout} layout
 * @param {Turn[]} earlier
 * @param {Turn} turn
 * @param {ProblemDetails} problem
 * @returns {import("./referee.js").Fault}
 */
export function explained(layout, earlier, { box, points = 0, extra, throws }, problem) {
  const { type, legal_boxes: legal = [] } = problem;
  const column = columnOf(layout, box);
  const name = extraName(layout);
  const follows = name && turnIn(earlier, column.extra_yahtzee.box);
  const scores = layout.boxes.find(({ id }) => id === box)?.scores;
  if (type.endsWith("box-order")) return { reason: orderReason(column, legal) };
  if (type.endsWith("joker-rule")) {
    return { reason: jokerReason(layout, column, legal), remedy: "earlier" };
  }
  if (throws) return { reason: "These throws cannot follow one another." };
  if (!scores?.includes(points)) return { reason: `No dice score ${points} in this box.` };
  if (extra && !follows) {
    return { reason: `This is an extra ${name}, but nothing is written in ${name} before it.` };
  }
  if (follows && !extra) {
    const reason = `${points} here takes five alike. After ${name}, that is an extra ${name}.`;
    return { reason, remedy: "earlier" };
  }
  const dice = extra ? `no extra ${name} scores` : "no dice score";
  return { reason: `With the rest of this card as it is, ${dice} ${points} here.` };
}
