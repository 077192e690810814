/** Adds up what is written, from the boxes and bonuses that the service gave. It scores no dice. */

import { columnOf, columnsOf } from "../rules/columns.js";
import { extraName } from "../rules/words.js";

/** @import { Column } from "../rules/columns.js" */
/** @import { Game, Layout, Turn } from "../store/format.js" */

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(turns: Turn[], box: string | null | undefined) => Turn | undefined} */
export const turnIn = (turns, box) => turns.find((turn) => turn.box === box);

/** @param {Layout} layout */
export const bonusSteps = ({ upper_bonus: bonus }) =>
  bonus ? [bonus, ...(bonus.steps ?? [])] : [];

/**
 * @param {Column} column
 * @param {Turn[]} turns
 */
function extraBonusCount({ extra_yahtzee: rule, boxes }, turns) {
  const first = turnIn(turns, rule.box);
  if (!rule.bonus || !first || !(first.points || rule.bonus_after_zero)) return 0;
  const paid = boxes
    .flatMap(({ id }) => turnIn(turns, id) ?? [])
    .filter(({ extra, points }) => extra && (points || !rule.bonus_needs_points));
  return Math.min(paid.length, rule.most_bonuses || Infinity);
}

/**
 * Undefined until all its boxes are filled.
 * @param {Column} column
 * @param {Turn[]} turns
 */
function differenceOf({ difference: rule }, turns) {
  if (!rule) return undefined;
  const [high, low] = [rule.high, rule.low].map((box) => turnIn(turns, box)?.points);
  const times = rule.times ? turnIn(turns, rule.times)?.points : 1;
  if (high === undefined || low === undefined || times === undefined) return undefined;
  return high && low ? Math.max(high - low, 0) * times : 0;
}

/**
 * The sums of one column. Only `total` is multiplied by the column's `times`.
 * @param {Column} column
 * @param {Turn[]} turns
 */
export function sumsOf(column, turns) {
  const { high, low } = column.difference ?? {};
  const [upper, lower] = ["upper", "lower"].map((section) => {
    const boxes = column.boxes.filter((box) => box.section === section);
    return sum(
      boxes.map(({ id }) => (id === high || id === low ? 0 : (turnIn(turns, id)?.points ?? 0))),
    );
  });
  const bonus = bonusSteps(column).findLast(({ threshold }) => upper >= threshold)?.points ?? 0;
  const extraBonus = extraBonusCount(column, turns) * column.extra_yahtzee.bonus;
  const difference = differenceOf(column, turns);
  const subtotal = upper + bonus + lower + extraBonus + (difference ?? 0);
  return { upper, bonus, extraBonus, difference, subtotal, total: subtotal * column.times };
}

/** @type {(layout: Layout, turns: Turn[]) => number} */
export const totalOf = (layout, turns) =>
  sum(columnsOf(layout).map((column) => sumsOf(column, turns).total));

/**
 * The next step of the upper bonus, if the open boxes can still reach it.
 * @param {Column} column
 * @param {Turn[]} turns
 */
export function nextBonus(column, turns) {
  const { upper } = sumsOf(column, turns);
  const step = bonusSteps(column).find(({ threshold }) => upper < threshold);
  const open = column.boxes.filter(
    ({ id, section }) => section === "upper" && turnIn(turns, id)?.points === undefined,
  );
  const best = upper + sum(open.map(({ scores }) => Math.max(...scores)));
  return step && best >= step.threshold && { missing: step.threshold - upper, points: step.points };
}

/**
 * A card as requests take it, or undefined while some of its dice are not scored.
 * @param {Layout} layout
 * @param {Turn[]} turns
 */
export function cardOf(layout, turns) {
  if (turns.some(({ points }) => points === undefined)) return undefined;
  const boxes = Object.fromEntries(turns.map(({ box, points = 0 }) => [box, points]));
  const counts = Object.fromEntries(
    columnsOf(layout).map((column) => [column.id, extraBonusCount(column, turns)]),
  );
  return layout.columns
    ? { boxes, column_bonus_counts: counts }
    : { boxes, yahtzee_bonus_count: counts[""] };
}

/**
 * The mark that a turn with dice needs, which is the one that a player gives a turn without.
 * @param {Layout} layout
 * @param {Turn[]} earlier
 * @param {Turn} turn
 */
export function extraMark(layout, earlier, { box, throws = [], final }) {
  const column = columnOf(layout, box);
  const follows = extraName(layout) && turnIn(earlier, column.extra_yahtzee.box);
  const isTooLate = column.first_throw && (final || throws.length > 1);
  return follows && !isTooLate && new Set(throws.at(-1)?.dice).size === 1 ? true : undefined;
}

/** @type {(layout: Layout, turns: Turn[][]) => boolean} */
export const isFinished = (layout, turns) =>
  turns.every((own) => layout.boxes.every(({ id }) => turnIn(own, id)?.points !== undefined));

/** @param {Pick<Game, "turns">} game */
export const roundOf = ({ turns }) => Math.min(...turns.map((own) => own.length)) + 1;

/** @param {Pick<Game, "turns">} game */
export const nextPlayer = (game) => game.turns.findIndex((own) => own.length < roundOf(game));
