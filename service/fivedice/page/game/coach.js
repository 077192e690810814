/** The hint and the win bar: what they ask the service, and how they show its answer or its delay. */

import { ask } from "../api.js";
import { rulesToSolve } from "../rules/catalogue.js";
import { h } from "../ui/dom.js";
import { choiceText, finePercent } from "../ui/words.js";
import { cardOf } from "./sums.js";

/** @import { Answer, Trouble } from "../api.js" */
/** @import { Game, Layout } from "../store/format.js" */
/** @import { Choice } from "../ui/words.js" */
/** @import { Input } from "./tray.js" */

const CHOICES_SHOWN = 3;

/**
 * Asks with the goal of winning. Alone, or if the rules are too large for that, it asks for points.
 * @template T
 * @param {Game} game
 * @param {(goal: "win" | "points") => Answer<T>} question
 */
export function askToWin({ players }, question) {
  const toWin = players.length > 1 && question("win");
  return toWin && !toWin.refusal ? toWin : question("points");
}

/**
 * The best choices for the dice in the tray. While those for the win are late, as they are while
 * their table is built, it gives those for points.
 * @param {Input} input
 * @returns {Answer<Choice[]>}
 */
export function askHint({ match: { game, layout }, hand, player, unchecked }) {
  const cards = game.turns.map((turns) => cardOf(layout, turns));
  const card = cards[player];
  if (!hand) return {};
  if (!card) return { ...unchecked };
  const opponents = cards.toSpliced(player, 1).filter((other) => other !== undefined);
  const body = { ...rulesToSolve(game), card, ...hand };
  const toWin = opponents.length > 0 && ask("/v1/scorecards/advice", { ...body, opponents });
  const { reply, ...trouble } =
    toWin && !toWin.refusal && !toWin.delay ? toWin : ask("/v1/scorecards/advice", body);
  return { ...trouble, reply: reply?.choices.slice(0, CHOICES_SHOWN) };
}

/**
 * Each player's probability of winning. Dealt dice count once they are shown.
 * @param {Input} input
 * @returns {Answer<number[]>}
 */
export function askWins({ match: { game, layout }, hand, unchecked, turns }) {
  const { seed, actions, deal } = game;
  if (seed && hand) {
    const players = game.players.map(() => ({ name: "Player" }));
    const body = { ...rulesToSolve(game), players, seed, actions };
    const { reply, ...trouble } = ask("/v1/scorecards/play", { ...body, include: ["win"] });
    return { ...trouble, reply: reply?.players.map(({ win = 0 }) => win) };
  }
  const cards = turns.flatMap((own) => cardOf(layout, own) ?? []);
  const isBetweenMoves = seed && (unchecked || deal?.isThrown || turns !== game.turns);
  if (isBetweenMoves || cards.length < turns.length) return { delay: unchecked?.delay };
  const { reply, ...trouble } = ask("/v1/scorecards/forecasts", { ...rulesToSolve(game), cards });
  return { ...trouble, reply: reply?.cards.map(({ win }) => win) };
}

/**
 * Why some part of the coach has nothing to say, if there is a reason yet.
 * @param {string} part such as "hint"
 * @param {Trouble} trouble
 */
export function excuse(part, { refusal, delay }) {
  if (!refusal) return delay && `No ${part} yet. ${delay}`;
  const isCard = /impossible-card|game-over/.test(refusal.type);
  return isCard ? `No ${part} for the sheet as it stands.` : `No ${part} for these rules.`;
}

/**
 * @param {Game} game
 * @param {Layout} layout
 * @param {Choice[]} advice
 */
export function hintView({ players }, layout, advice) {
  const [best] = advice;
  const ending = best.action === "reroll" && best.keep.length ? " and throw again." : ".";
  const isForPoints = players.length > 1 && best.probability === undefined;
  const rows = advice.map((choice) =>
    h("li", {}, h("span", {}, choiceText(layout, choice)), h("span.soft", {}, worth(choice))),
  );
  const sentence = h("strong.starred", {}, choiceText(layout, best) + ending);
  return h(
    "details",
    {},
    h("summary", {}, h("span", {}, sentence, isForPoints && h("span.soft", {}, " For points."))),
    h("ol.pairs", { "aria-label": "The best choices" }, rows),
  );
}

/** @param {Choice} choice */
function worth({ probability, expected_total }) {
  if (probability === undefined) return `ends near ${expected_total.toFixed(1)}`;
  return `${finePercent(probability)} to win`;
}
