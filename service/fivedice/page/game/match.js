/** One game, kept in step with the service and with storage. Only the service changes a game. */

import { ApiError, isSlow, post, postWhenSolved } from "../api.js";
import { saveGame } from "../store/games.js";
import { redraw } from "../ui/shell.js";
import { Playback } from "./playback.js";

/** @import { Action, GameState } from "contract" */
/** @import { Game } from "../store/games.js" */

/**
 * Replays a game without moving its bots. That needs no table, so it never waits for one.
 * @param {Game} game
 */
export function replay(game) {
  const players = game.players.map(({ name }) => ({ name }));
  return post("/v1/scorecards/play", { ...game, players });
}

export class Match {
  isBusy = false;
  /** @type {import("../ui/controls.js").Failure | undefined} */
  failure;
  playback = new Playback();
  /** @type {"win" | "points"} */
  goal;
  /** Called after each change of `state`. */
  onChange = () => {};
  #closing = new AbortController();

  /**
   * @param {string} id
   * @param {Game} game
   * @param {GameState} state
   */
  constructor(id, game, state) {
    this.id = id;
    this.game = game;
    this.state = state;
    this.goal = game.players.length > 1 ? "win" : "points";
  }

  /** The fields that name the rules in a request that needs a table. */
  get rulesToSolve() {
    const { ruleset, rules } = this.game;
    return { ruleset, rules, solve: rules && true };
  }

  get isBotsTurn() {
    return Boolean(this.state.turn && this.game.players[this.state.turn.player].bot);
  }

  /** Whether a person may act now. */
  get isReady() {
    return !(this.isBusy || this.isBotsTurn || this.state.finished);
  }

  get closed() {
    return this.#closing.signal;
  }

  close() {
    this.#closing.abort();
    this.playback.skip();
  }

  /** @param {Action} action */
  act(action) {
    return this.send([...this.game.actions, action]);
  }

  /**
   * Makes these the game's actions, if the service accepts them.
   * @param {Action[]} actions
   */
  async send(actions) {
    if (this.isBusy) return;
    this.isBusy = true;
    this.failure = undefined;
    redraw();
    try {
      await this.#play({ ...this.game, actions });
    } catch (error) {
      this.failure = { error, retry: () => this.send(actions) };
    }
    this.isBusy = false;
    redraw();
  }

  /**
   * Sends a request that depends on `goal`. Some rules are too large for win probabilities, and
   * the game is then played for points.
   * @template Reply
   * @param {() => Promise<Reply>} send
   */
  async withGoal(send) {
    const goal = this.goal;
    try {
      return await send();
    } catch (error) {
      if (goal === "points" || !isNotSolved(error)) throw error;
      this.goal = "points";
      return send();
    }
  }

  /** @param {Game} game */
  async #play(game) {
    if (!game.players.some((seat) => seat.bot)) return this.#accept(await replay(game));
    const reply = this.withGoal(() => {
      const body = { ...game, ...this.rulesToSolve, goal: this.goal };
      return postWhenSolved("/v1/scorecards/play", body, this.closed);
    });
    // A bot may be waiting for its table. The person's own move need not wait with it.
    if (await isSlow(reply)) await this.#accept(await replay(game));
    await this.#accept(await reply);
  }

  /** @param {GameState} state */
  async #accept(state) {
    if (this.closed.aborted) return;
    this.game = { ...this.game, actions: state.actions };
    saveGame(this.id, this.game, state);
    await this.playback.show(this.game.players, this.state, state);
    this.state = state;
    if (!this.closed.aborted) this.onChange();
  }
}

/** @param {unknown} error */
export function isNotSolved(error) {
  return error instanceof ApiError && error.type === "/problems/rules-not-solved";
}
