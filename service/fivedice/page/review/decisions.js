/** The costliest decisions, each with its dice and the better move. */

import { hintKey } from "../game/coach.js";
import { badge } from "../game/players.js";
import { select } from "../ui/controls.js";
import { diceRow } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { choiceText, finePercent } from "../ui/words.js";
import { chartPanel } from "./chart.js";

/** @import { Decision, Review } from "contract" */
/** @import { Match } from "../game/match.js" */

export const PEOPLE = "people";
const MOST_SHOWN = 5;
// In an even game of Yahtzee, a point moves the probability of winning by about half a percent.
const POINTS_PER_WIN = 200;
// Anything less would be shown as 0.0.
const LEAST_POINTS = 0.05;
const LEAST_WIN = 0.0005;

/** @param {Decision} decision */
const pointsLost = ({ best, played }) => best.expected_total - played.expected_total;

/**
 * By the measure that makes it the worse, since a blunder costs no win once a game is decided.
 * @param {Decision} decision
 */
const sizeOf = (decision) =>
  Math.max(pointsLost(decision), POINTS_PER_WIN * (decision.win_loss ?? 0));

/** @type {(game: Match["game"], player: number, decision: Decision) => boolean} */
export function isMistake({ hints = [] }, player, decision) {
  const { played, win_loss: winLoss = 0 } = decision;
  const followsHint = hints.includes(hintKey(player, decision, played));
  return !followsHint && (winLoss >= LEAST_WIN || pointsLost(decision) >= LEAST_POINTS);
}

/**
 * @param {Match} match
 * @param {Review} review
 * @param {string} whose a player's index, or PEOPLE for all who are not bots
 * @param {(whose: string) => void} choose
 */
export function costliestDecisions(match, { players, wins }, whose, choose) {
  const seats = match.game.players;
  const isChosen = (/** @type {number} */ player) =>
    whose === PEOPLE ? !seats[player].bot : whose === String(player);
  const decisions = players.flatMap((own, player) =>
    isChosen(player) ? own.decisions.map((decision) => ({ ...decision, player })) : [],
  );
  const rows = decisions
    .filter((decision) => isMistake(match.game, decision.player, decision))
    .sort((one, other) => sizeOf(other) - sizeOf(one))
    .slice(0, MOST_SHOWN)
    .map((decision) => decisionRow(match, decision.player, decision));
  const everyone = seats.some(({ bot }) => bot) ? "The people" : "Everyone";
  const options = [[PEOPLE, everyone], ...seats.map(({ name }, player) => [String(player), name])];
  const none = decisions.length ? "No mistake in what was entered." : "No dice were entered.";
  return chartPanel(
    "Costliest decisions",
    wins
      ? "By the probability of winning that each cost, or the points."
      : "By the points that each cost.",
    seats.length > 1 && select({ "aria-label": "Whose decisions" }, options, whose, choose),
    rows.length ? h("ol.lines.roomy", {}, rows) : h("p", {}, none),
  );
}

/**
 * @param {Match} match
 * @param {number} player
 * @param {Decision} decision
 */
function decisionRow({ game: { players, turns }, layout }, player, decision) {
  const { name } = players[player];
  const step = turns[player][decision.turn - 1].final ? "final dice" : `throw ${decision.throw}`;
  const when = `Round ${decision.turn}, ${step}`;
  const isAlone = players.length === 1;
  const { win_loss: winLoss = 0, best } = decision;
  const points = pointsLost(decision);
  const costs = [
    winLoss >= LEAST_WIN && `−${finePercent(winLoss)}`,
    points >= LEAST_POINTS && `−${points.toFixed(1)} points`,
  ];
  return h(
    "li.decision",
    {},
    h(
      "div.row",
      {},
      !isAlone && badge(players, player),
      h("span.clip", {}, isAlone ? when : name),
      h("strong.cost", {}, costs.filter(Boolean).join(", ")),
    ),
    h(
      "div.row",
      {},
      diceRow(decision.dice, best.action === "reroll" ? best.keep : undefined),
      !isAlone && h("span.note", {}, when),
    ),
    h("p", {}, h("span.soft", {}, "Played "), choiceText(layout, decision.played)),
    h("p", {}, h("span.soft", {}, "Better "), h("strong", {}, choiceText(layout, best))),
  );
}
