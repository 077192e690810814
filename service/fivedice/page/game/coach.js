/** Fetches the hint and the win bar, in one request that scoring never waits for. */

import { isSlow, postWhenSolved } from "../api.js";
import { preferences } from "../store/preferences.js";
import { redraw } from "../ui/shell.js";
import { isNotSolved } from "./match.js";

/** @import { Match } from "./match.js" */
/** @import { Choice } from "../ui/words.js" */

/**
 * What the player can see: the game's own throw, no dice at all, or final dice that have been
 * entered but are not yet part of the game.
 * @typedef {"throw" | "no dice" | number[]} Position
 */
/** @typedef {{ advice?: Choice[], wins?: number[] }} Answer */

export class Coach {
  /** @type {Choice[]} */
  advice = [];
  /** @type {number[] | undefined} */
  wins;
  /** @type {"ready" | "asking" | "waiting" | "failed" | "unsolved"} */
  status = "ready";
  /** @type {import("../ui/controls.js").Failure | undefined} */
  failure;
  #request = new AbortController();

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
  }

  /** Drops the hint, and any request under way. The bar stays until there is a newer one. */
  clear() {
    this.#request.abort();
    this.#request = new AbortController();
    this.advice = [];
    if (this.status === "asking" || this.status === "failed") this.status = "ready";
  }

  /** @param {Position} position */
  async ask(position) {
    this.clear();
    if (this.status === "unsolved" || this.match.isBotsTurn) return;
    const signal = AbortSignal.any([this.#request.signal, this.match.closed]);
    const reply = this.match.withGoal(() => this.#fetch(position, signal));
    if (this.status !== "waiting") this.status = "asking";
    try {
      if ((await isSlow(reply)) && !signal.aborted) {
        this.status = "waiting";
        redraw();
      }
      const { advice, wins } = await reply;
      if (signal.aborted) return;
      this.advice = advice ?? [];
      this.wins = wins ?? this.wins;
      this.status = "ready";
    } catch (error) {
      if (signal.aborted) return;
      this.wins = undefined;
      this.status = isNotSolved(error) ? "unsolved" : "failed";
      this.failure = { error, retry: () => this.ask(position) };
    }
    redraw();
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   * @returns {Promise<Answer>}
   */
  async #fetch(position, signal) {
    const { game, state, goal, rulesToSolve } = this.match;
    if (!state.turn) return {};
    const { player } = state.turn;
    const cards = state.players.map(({ card }) => card);
    const wantsBar = preferences.winBar && goal === "win";

    if (position === "no dice") {
      if (!wantsBar) return {};
      const body = { ...rulesToSolve, cards };
      const reply = await postWhenSolved("/v1/scorecards/forecasts", body, signal);
      return { wins: reply.cards.map(({ win }) => win) };
    }
    if (position === "throw") {
      /** @type {("advice" | "win")[]} */
      const include = [];
      if (preferences.hints) include.push("advice");
      if (wantsBar) include.push("win");
      if (!include.length) return {};
      const body = { ...game, ...rulesToSolve, goal, include };
      const reply = await postWhenSolved("/v1/scorecards/play", body, signal);
      const wins = wantsBar ? reply.players.map(({ win }) => win ?? 0) : undefined;
      return { advice: reply.turn?.advice, wins };
    }
    if (!preferences.hints) return {};
    const opponents = goal === "win" ? cards.toSpliced(player, 1) : undefined;
    const body = {
      ...rulesToSolve,
      card: cards[player],
      dice: position,
      rerolls_left: 0,
      opponents,
    };
    const reply = await postWhenSolved("/v1/scorecards/advice", body, signal);
    return { advice: reply.choices.slice(0, 3) };
  }
}
