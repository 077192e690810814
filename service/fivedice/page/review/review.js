/** The end of a game: who won, the review in pictures, and the full card. */

import { isSlow, postWhenSolved } from "../api.js";
import { sharedCard, singleCard } from "../game/card.js";
import { isNotSolved } from "../game/match.js";
import { badge } from "../game/players.js";
import { failureNotice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";
import { counted, listed } from "../ui/words.js";
import { costliestDecisions } from "./decisions.js";
import { amongPerfectGames } from "./distribution.js";
import { luckAndMistakes } from "./luck.js";
import { gameTimeline } from "./timeline.js";

/** @import { FullPlayer, GameState, Review as Reviewed } from "contract" */

export class Review {
  /** @type {Reviewed | undefined} */
  #reviewed;
  /**
   * For each total, the probability that a perfect game reaches it.
   * @type {number[] | undefined}
   */
  #atLeast;
  /** @type {import("../ui/controls.js").Failure | undefined} */
  #failure;
  #isWaiting = false;
  // The index of the player whose decisions are listed, or "" for everyone's.
  #whose = "";

  /** @param {import("../game/match.js").Match} match */
  constructor(match) {
    this.match = match;
    this.#load();
  }

  async #load() {
    this.#failure = undefined;
    const loading = this.#fetch().catch((error) => {
      this.#failure = { error, retry: isNotSolved(error) ? undefined : () => this.#load() };
    });
    this.#isWaiting = await isSlow(loading);
    redraw();
    await loading;
    this.#isWaiting = false;
    redraw();
  }

  async #fetch() {
    const { match } = this;
    // Each turn has either its `dice` or its `throws`, which the reply's type does not say.
    const players = /** @type {FullPlayer[]} */ (
      match.state.players.map(({ name, turns }) => ({ name, turns }))
    );
    this.#reviewed = await match.withGoal(() => {
      const body = { ...match.rulesToSolve, players, goal: match.goal };
      return postWhenSolved("/v1/scorecards/reviews", body, match.closed);
    });
    try {
      const body = { ...match.rulesToSolve, cards: [{}] };
      const forecasts = await postWhenSolved("/v1/scorecards/forecasts", body, match.closed);
      this.#atLeast = forecasts.cards[0].at_least;
    } catch (error) {
      // Rules that are too large for forecasts still get the rest of their review.
      if (!isNotSolved(error)) throw error;
    }
  }

  /** @param {string} title */
  view(title) {
    const { state, game, failure } = this.match;
    const reviewed = this.#reviewed;
    const choose = (/** @type {string} */ whose) => {
      this.#whose = whose;
      redraw();
    };
    const waiting = "The coach is working out these rules. The review will appear here.";
    return h(
      "div.review",
      {},
      result(state, title, game.seed ? "#new" : "#score"),
      failureNotice(failure ?? this.#failure, "Your game is safe."),
      this.#isWaiting && h("p.soft", { role: "status" }, waiting),
      reviewed &&
        h(
          "div.charts",
          {},
          gameTimeline(state, reviewed),
          this.#atLeast && amongPerfectGames(state, this.#atLeast),
          luckAndMistakes(state, reviewed),
          costliestDecisions(state, reviewed, this.#whose, choose),
        ),
      state.players.length > 1 ? sharedCard(state) : singleCard(state, 0),
    );
  }
}

/**
 * @param {GameState} state
 * @param {string} title
 * @param {string} again the address that starts another game
 */
function result(state, title, again) {
  const { players } = state;
  const winners = players.filter(({ rank }) => rank === 1);
  const points = counted(winners[0].totals.total, "point");
  const names = listed(winners.map(({ name }) => name));
  const outcome = `${names} ${winners.length > 1 ? "share the win" : "wins"} with ${points}`;
  const standings = [...players.entries()]
    .sort(([, one], [, other]) => one.rank - other.rank)
    .map(([player, { name, rank, totals }]) =>
      h(
        "li.row",
        {},
        h("span.soft", {}, `${rank}.`),
        badge(state, player),
        h("span.clip", {}, name),
        h("strong", {}, totals.total),
      ),
    );
  return h(
    "section.result",
    {},
    h("p.soft", {}, title),
    h("h1", {}, players.length > 1 ? outcome : points),
    players.length > 1 && h("ol.standings", {}, standings),
    h("a.button.primary", { href: again }, "New game"),
  );
}
