/** Shows the bots' turns step by step, although the service sends them all at once. */

import { keepOf, pickedUp } from "../ui/dice.js";
import { redraw } from "../ui/shell.js";
import { boxName } from "../ui/words.js";
import { nextPlayer } from "./sums.js";

/** @import { Layout, Throw, Turn } from "../store/format.js" */

/**
 * One moment of a bot's turn, with the cards as they then stood.
 * @typedef {Throw & { turns: Turn[][], player: number, text: string }} Frame
 */

const FRAME_MS = 800;

export class Playback {
  /** @type {Frame[]} */
  #frames = [];
  #timer = 0;

  get frame() {
    return this.#frames.at(0);
  }

  /**
   * @param {Layout} layout
   * @param {Turn[][]} before
   * @param {Turn[][]} after
   */
  start(layout, before, after) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.#frames = [...framesBetween(layout, before, after)];
    clearInterval(this.#timer);
    this.#timer = setInterval(() => this.#show(this.#frames.slice(1)), FRAME_MS);
  }

  skip() {
    this.#show([]);
  }

  /** @param {Frame[]} frames */
  #show(frames) {
    this.#frames = frames;
    if (!frames.length) clearInterval(this.#timer);
    redraw();
  }
}

/**
 * @param {Layout} layout
 * @param {Turn[][]} turns
 * @param {Turn[][]} after
 * @returns {Generator<Frame>}
 */
function* framesBetween(layout, turns, after) {
  const player = nextPlayer({ turns });
  const turn = after[player][turns[player].length];
  if (!turn?.throws) return;
  const written = turns.with(player, [...turns[player], turn]);
  for (const [index, { dice, held }] of turn.throws.entries()) {
    const frame = { turns, player, dice };
    const kept = turn.throws[index - 1]?.held ?? [];
    yield { ...frame, held: kept, text: `Throws ${dice.toSorted().join(" ")}.` };
    const holds = `Holds ${keepOf({ dice, held }).join(" ") || "nothing"}.`;
    const writes = `Writes ${turn.points} in ${boxName(layout, turn.box)}.`;
    yield turn.throws[index + 1]
      ? { ...frame, ...pickedUp({ dice, held }), text: holds }
      : { ...frame, held: kept, turns: written, text: writes };
  }
  yield* framesBetween(layout, written, after);
}
