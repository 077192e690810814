/** The end of a game: who won, the whole sheet, and the review in pictures. */

import { askSolver } from "../api.js";
import { askToWin, excuse } from "../game/coach.js";
import { badge } from "../game/players.js";
import { logged } from "../game/referee.js";
import { totalOf } from "../game/sums.js";
import { rulesToSolve } from "../rules/catalogue.js";
import { isSolvable, NOT_SOLVABLE } from "../rules/columns.js";
import { rematch } from "../store/games.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";
import { counted, listed } from "../ui/words.js";
import { costliestDecisions, PEOPLE } from "./decisions.js";
import { amongPerfectGames } from "./distribution.js";
import { luckAndMistakes } from "./luck.js";
import { gameTimeline } from "./timeline.js";

/** @import { Match } from "../game/match.js" */
/** @import { Input } from "../game/tray.js" */

export function reviewPanel() {
  let whose = PEOPLE;
  const choose = (/** @type {string} */ chosen) => {
    whose = chosen;
    redraw();
  };

  /** @param {Input} input */
  function charts(input) {
    const { match } = input;
    const { game } = match;
    if (!isSolvable(match.layout)) return h("p.soft.waiting", {}, NOT_SOLVABLE);
    const { reply: review, ...trouble } = askReview(input);
    const waiting = input.marked.length
      ? "The review follows once every cell is right."
      : excuse("review", trouble);
    if (!review) return h("p.soft.waiting", { role: "status" }, waiting);
    // Rules that are too large for forecasts still get the rest of their review.
    const perfect = askSolver("/v1/scorecards/forecasts", {
      ...rulesToSolve(game),
      cards: [{}],
    }).reply;
    const hasDice = review.players.some(({ decisions }) => decisions.length);
    return h(
      "div.charts",
      {},
      gameTimeline(match, review),
      perfect && amongPerfectGames(game.players, totalsIn(match), perfect.cards[0].at_least),
      hasDice && luckAndMistakes(match, review),
      hasDice && costliestDecisions(match, review, whose, choose),
      !hasDice &&
        h("p.soft.waiting", {}, "No dice were entered, so luck and choices are not judged."),
    );
  }

  /** @type {(input: Input, sheet: import("../ui/dom.js").View) => import("../ui/dom.js").Tag} */
  const view = (input, sheet) =>
    h(
      "div.review",
      { class: !isSolvable(input.match.layout) && "sheet-only" },
      result(input.match),
      sheet,
      charts(input),
    );
  return { view };
}

/**
 * @param {Input} input
 * @returns {import("../api.js").Answer<import("contract").Review>}
 */
function askReview({ match: { game }, marked, unchecked }) {
  if (unchecked || marked.length) return { ...unchecked };
  const players = game.turns.map((turns) => ({ name: "Player", turns: turns.map(logged) }));
  return askToWin(game, (goal) =>
    askSolver("/v1/scorecards/reviews", { ...rulesToSolve(game), players, goal }),
  );
}

/** @param {Match} match */
const totalsIn = ({ game, layout }) => game.turns.map((turns) => totalOf(layout, turns));

/** @param {Match} match */
function result(match) {
  const { players } = match.game;
  const totals = totalsIn(match);
  const best = Math.max(...totals);
  const winners = players.filter((_, player) => totals[player] === best).map(({ name }) => name);
  const points = counted(best, "point");
  const who = winners.length > 2 ? `${winners.length} players` : listed(winners);
  const outcome = `${who} ${winners.length > 1 ? "share the win" : "wins"} with ${points}`;
  const standings = [...totals.entries()]
    .sort(([, one], [, other]) => other - one)
    .map(([player, total]) =>
      h(
        "li.row",
        {},
        h("span.soft", {}, `${1 + totals.filter((other) => other > total).length}.`),
        badge(players, player),
        h("span.clip", {}, players[player].name),
        h("strong", {}, total),
      ),
    );
  return h(
    "section.result",
    {},
    h("h2", { tabindex: -1, "data-focus": "" }, players.length > 1 ? outcome : points),
    players.length > 1 && h("ol.standings", {}, standings),
    h(
      "div.buttons",
      {},
      button(".button.primary", () => rematch(match.record), {}, "Rematch"),
      h("a.button", { href: "#past" }, "Past games"),
    ),
  );
}
