/** The hint: one sentence, the next best choices on request, or why there is none yet. */

import { preferences } from "../store/preferences.js";
import { button, messageOf } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { choiceText, finePercent } from "../ui/words.js";

/** @import { GameState } from "contract" */
/** @import { Choice } from "../ui/words.js" */
/** @import { Coach } from "./coach.js" */

/**
 * @param {Coach} coach
 * @param {Choice[]} advice empty while no advice applies
 * @param {import("../ui/dom.js").View} otherwise what to show if the coach has nothing to say
 */
export function hintView(coach, advice, otherwise) {
  const { state, goal, isBotsTurn } = coach.match;
  const isCoached = !isBotsTurn && (preferences.hints || (preferences.winBar && goal === "win"));
  const content = (isCoached && trouble(coach)) || (advice.length > 0 && choices(state, advice));
  const props = { role: "status", "aria-busy": coach.status === "asking" };
  return h("div.hint", props, content || otherwise);
}

/** @param {Coach} coach */
function trouble({ status, failure }) {
  if (status === "waiting")
    return h("p.soft", {}, "The coach is working out these rules. Play on.");
  if (status !== "failed" && status !== "unsolved") return null;
  const isFinal = status === "unsolved";
  return h(
    "div.row",
    {},
    h(
      "details",
      { key: status },
      h("summary", {}, isFinal ? "No coach for these rules." : "The coach did not answer."),
      h("p.soft", {}, messageOf(failure?.error)),
    ),
    !isFinal && button(".button.small", failure?.retry, {}, "Ask again"),
  );
}

/**
 * @param {GameState} state
 * @param {Choice[]} advice
 */
function choices(state, advice) {
  const [best] = advice;
  const ending = best.action === "reroll" && best.keep.length ? " and throw again." : ".";
  const rows = advice.map((choice) =>
    h("li", {}, h("span", {}, choiceText(state, choice)), h("span.soft", {}, worth(choice))),
  );
  return h(
    "details",
    {},
    h("summary", {}, h("strong.starred", {}, choiceText(state, best) + ending)),
    h("ol", { "aria-label": "The best choices" }, rows),
  );
}

/** @param {Choice} choice */
function worth({ probability, expected_total }) {
  if (probability === undefined) return `ends near ${expected_total.toFixed(1)}`;
  return `${finePercent(probability)} to win`;
}
