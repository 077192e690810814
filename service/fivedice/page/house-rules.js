/** The switches for house rules. Each stands for some of a request's `rules`. */

import { requestJson } from "./api.js";

/** @import { BoxRules, Rules } from "contract" */

/** @typedef {{ label: string, rulesets: string[], rules: Rules }} Switch */

/** @returns {Promise<Switch[]>} */
export const listSwitches = () => requestJson("/play/house-rules.json");

/**
 * The `rules` for some switches together, or undefined for none.
 * @param {Switch[]} switches
 */
export function rulesOf(switches) {
  return switches.length ? switches.map(({ rules }) => rules).reduce(merge) : undefined;
}

/**
 * Whether a game's `rules` have a switch on.
 * @param {Switch} entry
 * @param {Rules} rules
 */
export function isOn(entry, rules = {}) {
  return JSON.stringify(merge(rules, entry.rules)) === JSON.stringify(merge(rules, {}));
}

/**
 * @param {Rules} first
 * @param {Rules} second
 * @returns {Rules}
 */
function merge(first, second) {
  /** @type {Map<string, BoxRules>} */
  const boxes = new Map();
  for (const box of [...(first.boxes ?? []), ...(second.boxes ?? [])]) {
    boxes.set(box.id, { ...boxes.get(box.id), ...box });
  }
  return {
    ...first,
    ...second,
    boxes: [...boxes.values()],
    upper_bonus: { ...first.upper_bonus, ...second.upper_bonus },
    extra_yahtzee: { ...first.extra_yahtzee, ...second.extra_yahtzee },
  };
}
