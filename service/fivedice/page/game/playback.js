/** Shows the bots' turns step by step, although the service sends them all at once. */

import { sleep } from "../api.js";
import { laidAround, slotsOf } from "../ui/dice.js";
import { redraw } from "../ui/shell.js";

/** @import { GameState, Seat } from "contract" */

/**
 * One moment of a bot's turn.
 * @typedef {object} Frame
 * @property {GameState} state the cards at that moment
 * @property {number} player
 * @property {number} throwNumber
 * @property {number[]} dice as they lie
 * @property {number[]} held the slots of the dice held
 * @property {number[]} [keep] what the bot has just chosen to hold
 * @property {string} [box] where it has just written
 */

const FRAME_MS = 800;

export class Playback {
  /** @type {Frame | undefined} */
  frame;
  #isSkipped = false;
  #wake = () => {};

  /**
   * Resolves when the turns that bots took between two states have been shown.
   * @param {Seat[]} seats
   * @param {GameState} before
   * @param {GameState} after
   */
  async show(seats, before, after) {
    this.#isSkipped = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const frame of framesBetween(seats, before, after)) {
      if (this.#isSkipped) break;
      this.frame = frame;
      redraw();
      await new Promise((resolve) => {
        this.#wake = () => resolve(undefined);
        sleep(FRAME_MS).then(resolve);
      });
    }
    this.frame = undefined;
  }

  skip() {
    this.#isSkipped = true;
    this.#wake();
  }
}

/**
 * @param {Seat[]} seats
 * @param {GameState} before
 * @param {GameState} after
 * @returns {Generator<Frame>}
 */
function* framesBetween(seats, before, after) {
  let state = before;
  for (const offset of seats.keys()) {
    const player = ((before.turn?.player ?? 0) + offset) % seats.length;
    const turn = after.players[player].turns[before.players[player].turns.length];
    const written = { ...state, players: state.players.with(player, after.players[player]) };
    const throws = (seats[player].bot && turn?.throws) || [];
    /** @type {number[]} */
    let dice = [];
    /** @type {number[]} */
    let held = [];
    for (const [index, { dice: thrown, keep }] of throws.entries()) {
      dice = index ? laidAround(dice, held, thrown) : thrown;
      const frame = { state, player, throwNumber: index + 1, dice, held };
      yield frame;
      held = slotsOf(dice, keep ?? [], held);
      yield keep ? { ...frame, keep, held } : { ...frame, state: written, box: turn.box };
    }
    state = written;
  }
}
