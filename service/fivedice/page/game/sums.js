/** Adds up what is written, from the boxes and bonuses that the service gave. It scores no dice. */

import { extraName } from "../rules/words.js";

/** @import { Game, Layout, Throw, Turn } from "../store/format.js" */

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(turns: Turn[], box: string | undefined) => Turn | undefined} */
export const turnIn = (turns, box) => turns.find((turn) => turn.box === box);

/** @param {Layout} layout */
export const bonusSteps = ({ upper_bonus: bonus }) =>
  bonus ? [bonus, ...(bonus.steps ?? [])] : [];

/**
 * @param {Layout} layout
 * @param {Turn[]} turns
 */
function extraBonusCount({ extra_yahtzee: rule }, turns) {
  const first = turnIn(turns, rule.box);
  if (!rule.bonus || !first || !(first.points || rule.bonus_after_zero)) return 0;
  const paid = turns.filter(({ extra, points }) => extra && (points || !rule.bonus_needs_points));
  return Math.min(paid.length, rule.most_bonuses || Infinity);
}

/**
 * @param {Layout} layout
 * @param {Turn[]} turns
 */
export function totalsOf(layout, turns) {
  const [upper, lower] = ["upper", "lower"].map((section) => {
    const boxes = layout.boxes.filter((box) => box.section === section);
    return sum(boxes.map(({ id }) => turnIn(turns, id)?.points ?? 0));
  });
  const bonus = bonusSteps(layout).findLast(({ threshold }) => upper >= threshold)?.points ?? 0;
  const extraBonus = extraBonusCount(layout, turns) * layout.extra_yahtzee.bonus;
  return { upper, bonus, lower, extraBonus, total: upper + bonus + lower + extraBonus };
}

/**
 * The next step of the upper bonus, if the open boxes can still reach it.
 * @param {Layout} layout
 * @param {Turn[]} turns
 */
export function nextBonus(layout, turns) {
  const { upper } = totalsOf(layout, turns);
  const step = bonusSteps(layout).find(({ threshold }) => upper < threshold);
  const open = layout.boxes.filter(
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
  return { boxes, yahtzee_bonus_count: extraBonusCount(layout, turns) };
}

/**
 * The mark that a turn with dice needs, which is the one that a player gives a turn without.
 * @param {Layout} layout
 * @param {Turn[]} earlier
 * @param {Throw[]} throws
 */
export function extraMark(layout, earlier, throws) {
  const follows = extraName(layout) && turnIn(earlier, layout.extra_yahtzee.box);
  return follows && new Set(throws.at(-1)?.dice).size === 1 ? true : undefined;
}

/** @type {(layout: Layout, turns: Turn[][]) => boolean} */
export const isFinished = (layout, turns) =>
  turns.every((own) => layout.boxes.every(({ id }) => turnIn(own, id)?.points !== undefined));

/** @param {Pick<Game, "turns">} game */
export const roundOf = ({ turns }) => Math.min(...turns.map((own) => own.length)) + 1;

/** @param {Pick<Game, "turns">} game */
export const nextPlayer = (game) => game.turns.findIndex((own) => own.length < roundOf(game));
