/** The hint and the win bar: what they ask the service, and how they show its answer or its delay. */

import { askSolver } from "../api.js";
import { rulesToSolve } from "../rules/catalogue.js";
import { THROWS } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { openDialog } from "../ui/shell.js";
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
  const toWin = opponents.length > 0 && askSolver("/v1/scorecards/advice", { ...body, opponents });
  const { reply, ...trouble } =
    toWin && !toWin.refusal && !toWin.delay ? toWin : askSolver("/v1/scorecards/advice", body);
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
    const { reply, ...trouble } = askSolver("/v1/scorecards/play", { ...body, include: ["win"] });
    return { ...trouble, reply: reply?.players.map(({ win = 0 }) => win) };
  }
  const cards = turns.flatMap((own) => cardOf(layout, own) ?? []);
  const isBetweenMoves = seed && (unchecked || deal?.isThrown || turns !== game.turns);
  if (isBetweenMoves || cards.length < turns.length) return { delay: unchecked?.delay };
  const { reply, ...trouble } = askSolver("/v1/scorecards/forecasts", {
    ...rulesToSolve(game),
    cards,
  });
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

/** @type {(game: Game, best: Choice) => boolean} */
const isForPoints = ({ players }, best) => players.length > 1 && best.probability === undefined;

/**
 * One choice at one throw of a game, as `hints` lists it.
 * @param {number} player
 * @param {Pick<import("contract").Decision, "turn" | "throw" | "dice">} moment
 * @param {Choice} choice
 */
export function hintKey(player, moment, choice) {
  const move = choice.action === "score" ? choice.box : choice.keep.join("");
  return [player, moment.turn, moment.throw, moment.dice.join(""), move].join(" ");
}

/**
 * Notes what a hint advised, so that the review does not blame whoever follows it. The two can
 * differ among several players: a hint may be for points, or have seen cards out of rotation.
 * @param {Input} input
 * @param {Choice} best
 */
export function noteHint({ match, player, hand }, best) {
  const { hints = [], turns } = match.game;
  if (!hand || turns.length === 1) return;
  const moment = { turn: turns[player].length + 1, throw: THROWS - hand.rerolls_left, ...hand };
  const key = hintKey(player, moment, best);
  if (hints.includes(key)) return;
  match.game.hints = [...hints, key];
  match.store();
}

/** @type {(game: Game, layout: Layout, best: Choice) => import("../ui/dom.js").Tag} */
export function hintView(game, layout, best) {
  const ending = best.action === "reroll" && best.keep.length ? " and throw again." : ".";
  const sentence = h("strong.starred", {}, choiceText(layout, best) + ending);
  return h("p.best", {}, sentence, isForPoints(game, best) && h("span.soft", {}, " For points."));
}

/** @type {(layout: Layout, advice: Choice[]) => void} */
export function showChoices(layout, advice) {
  const rows = advice.map((choice) =>
    h("li", {}, h("span", {}, choiceText(layout, choice)), h("span.soft", {}, worth(choice))),
  );
  openDialog({ title: "The best choices", view: () => h("ol.pairs.choices", {}, rows) });
}

/** @param {Choice} choice */
function worth({ probability, expected_total }) {
  if (probability === undefined) return `ends near ${expected_total.toFixed(1)}`;
  return `${finePercent(probability)} to win`;
}
