/** The costliest decisions, each with its dice and the better move. */

import { badge } from "../game/players.js";
import { select } from "../ui/controls.js";
import { diceRow } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { choiceText, finePercent } from "../ui/words.js";
import { chartPanel } from "./chart.js";

/** @import { Decision, GameState, Review } from "contract" */

const MOST_SHOWN = 4;

/** @param {Decision} decision */
const pointsLost = ({ best, played }) => best.expected_total - played.expected_total;

/** @param {Decision} decision */
export const isMistake = (decision) => Boolean(decision.win_loss) || pointsLost(decision) > 0;

/**
 * @param {GameState} state
 * @param {Review} review
 * @param {string} whose a player's index, or "" for everyone
 * @param {(whose: string) => void} choose
 */
export function costliestDecisions(state, { players, wins }, whose, choose) {
  const rows = players
    .flatMap(({ decisions }, player) => decisions.map((decision) => ({ ...decision, player })))
    .filter((decision) => isMistake(decision) && ["", String(decision.player)].includes(whose))
    .sort((a, b) => (b.win_loss ?? 0) - (a.win_loss ?? 0) || pointsLost(b) - pointsLost(a))
    .slice(0, MOST_SHOWN)
    .map((decision) => decisionRow(state, decision.player, decision));
  const options = [["", "Everyone"], ...players.map(({ name }, player) => [String(player), name])];
  return chartPanel(
    "Costliest decisions",
    wins ? "By how much each lowered the probability of winning." : "By the points that each cost.",
    players.length > 1 && select({ "aria-label": "Whose decisions" }, options, whose, choose),
    rows.length ? h("ol.lines.roomy", {}, rows) : h("p", {}, "No mistake in what was entered."),
  );
}

/**
 * @param {GameState} state
 * @param {number} player
 * @param {Decision} decision
 */
function decisionRow(state, player, decision) {
  const { name, turns } = state.players[player];
  const step = turns[decision.turn - 1].throws ? `throw ${decision.throw}` : "final dice";
  const when = `Round ${decision.turn}, ${step}`;
  const isAlone = state.players.length === 1;
  const { win_loss: winLoss = 0, best } = decision;
  const isByWin = winLoss >= 0.0005 || pointsLost(decision) <= 0;
  const cost = isByWin ? finePercent(winLoss) : `${pointsLost(decision).toFixed(1)} points`;
  return h(
    "li.decision",
    {},
    h(
      "div.row",
      {},
      !isAlone && badge(state, player),
      h("span.clip", {}, isAlone ? when : name),
      h("strong.cost", {}, `−${cost}`),
    ),
    h(
      "div.row",
      {},
      diceRow(decision.dice, best.action === "reroll" ? best.keep : undefined),
      !isAlone && h("span.note", {}, when),
    ),
    h("p", {}, h("span.soft", {}, "Played "), choiceText(state, decision.played)),
    h("p", {}, h("span.soft", {}, "Better "), h("strong", {}, choiceText(state, best))),
  );
}
