/** The rules in force in a game, in words. */

import { isSame } from "../store/storage.js";
import { h } from "../ui/dom.js";
import { boxName, counted, listed } from "../ui/words.js";
import { SWITCHES } from "./built-in.js";
import { findRuleset } from "./catalogue.js";
import { columnsOf } from "./columns.js";

/** @import { ColumnDefinition, Rules } from "contract" */
/** @import { Game, Layout } from "../store/format.js" */

export const FORCED_ORDER = "Fill the card from the top down";

/** @type {Record<string, string>} */
const JOKERS = {
  none: "It scores like any other hand.",
  forced:
    "It must go in the upper box of its number. If that is filled, it scores in full in an open " +
    "lower box.",
  free: "Once the upper box of its number is filled, it scores in full in any lower box.",
  wild: "It scores in full in any lower box.",
};

/**
 * Whether some house rules have a switch on.
 * @param {(typeof SWITCHES)[number]} entry
 * @param {Rules | undefined} rules
 */
export function isOn({ box }, rules) {
  return Boolean(rules?.boxes?.some((changed) => isSame({ ...changed, ...box }, changed)));
}

/**
 * The name of the box for five alike, if the rules treat a second such hand in a special way.
 * @param {Layout} layout
 */
export function extraName(layout) {
  const [column] = columnsOf(layout);
  const { box, bonus, joker } = column.extra_yahtzee;
  return box && (bonus || joker !== "none") ? boxName(column, box) : undefined;
}

/**
 * What sets a column apart, to follow its name.
 * @param {ColumnDefinition} column
 */
export function columnRule({ order, times, first_throw, announced }) {
  const parts = [
    order === "forced" && "is filled from the top down",
    order === "upward" && "is filled from the bottom up",
    first_throw && "scores only on the first throw",
    announced && "takes only a box that was named before the second throw",
    times > 1 && `counts ${times} times`,
  ];
  return listed(parts.flatMap((part) => part || [])) || "is filled in any order";
}

/**
 * How a difference is worked out, as in "(Max − Min) × Ones".
 * @param {Layout} layout
 */
export function differenceRule(layout) {
  const [column] = columnsOf(layout);
  if (!column.difference) return undefined;
  const [high, low, times] = Object.values(column.difference).map(
    (id) => id && boxName(column, id),
  );
  const formula = times ? `(${high} − ${low}) × ${times}` : `${high} − ${low}`;
  const rest = "It is never below 0, and is 0 if either holds 0.";
  return `${high} and ${low} count only through their difference: ${formula}. ${rest}`;
}

/**
 * Scores with each long run joined, as in "0 or 5 to 30".
 * @param {number[]} scores
 */
function spans(scores) {
  /** @type {number[][]} */
  const runs = [];
  for (const score of scores) {
    if (runs.at(-1)?.at(-1) === score - 1) runs.at(-1)?.push(score);
    else runs.push([score]);
  }
  return runs
    .map((run) => (run.length > 2 ? `${run[0]} to ${run.at(-1)}` : run.join(", ")))
    .join(", ");
}

/** @param {Layout} layout */
export function extraRule(layout) {
  const name = extraName(layout);
  if (!name) return undefined;
  const extra = layout.extra_yahtzee;
  const conditions = [
    !extra.bonus_after_zero && `unless ${name} is crossed out`,
    extra.bonus_needs_points && "only if it scores where it is written",
    extra.most_bonuses && `at most ${counted(extra.most_bonuses, "time")}`,
  ].filter(Boolean);
  const bonus = extra.bonus ? [`a bonus of ${extra.bonus}`, ...conditions].join(", ") : "no bonus";
  const afterZero = extra.joker !== "none" && !extra.after_zero;
  const joker = JOKERS[extra.joker] + (afterZero ? ` That ends if ${name} is crossed out.` : "");
  return `An extra ${name} earns ${bonus}. ${joker}`;
}

/**
 * @param {Game} game
 * @param {Layout} layout
 */
export function rulesInForce({ ruleset, rules }, layout) {
  const base = findRuleset(ruleset);
  const bonus = layout.upper_bonus;
  const steps = (bonus ? [bonus, ...(bonus.steps ?? [])] : []).map(
    ({ threshold, points }) => `${points} for ${threshold} or more`,
  );
  const without = rules?.without?.map(
    (id) => base?.rules.boxes.find((box) => box.id === id)?.name ?? id,
  );
  const lines = [
    ...(layout.columns ?? []).map((column) => `${column.name} ${columnRule(column)}.`),
    differenceRule(layout),
    bonus ? `The upper boxes earn a bonus of ${listed(steps)}.` : "There is no upper bonus.",
    extraRule(layout),
    !layout.columns && (rules?.order ?? base?.rules.order) === "forced" && `${FORCED_ORDER}.`,
    ...SWITCHES.filter((entry) => isOn(entry, rules)).map(({ label }) => `${label}.`),
    without?.length && `The card leaves out ${listed(without)}.`,
  ];
  const boxes = columnsOf(layout)[0].boxes.map(({ name, scores }) =>
    h("li", {}, h("span", {}, name), h("span.soft", {}, spans(scores))),
  );
  return [
    ...lines.flatMap((line) => (line ? h("p", {}, line) : [])),
    h("ul.pairs", { "aria-label": "What each box can hold", tabindex: 0 }, boxes),
  ];
}
