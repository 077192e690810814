/** Shows the bots' turns step by step, although the service sends them all at once. */

import { keepOf, pickedUp } from "../ui/dice.js";
import { redraw } from "../ui/shell.js";
import { boxName } from "../ui/words.js";
import { nextPlayer } from "./sums.js";

/** @import { Layout, Throw, Turn } from "../store/format.js" */

/**
 * One moment of a bot's turn, with the cards as they then stood.
 * The last of a turn has all its `throws`.
 * @typedef {Throw & { turns: Turn[][], player: number, text: string, throws?: Throw[] }} Frame
 */

const FRAME_MS = 800;
const WHOLE_TURN_MS = 2000;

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
    const frames = [...framesBetween(layout, before, after)];
    // With reduced motion, each turn is one still picture.
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#queue(isStill ? frames.filter(({ throws }) => throws) : frames);
  }

  skip() {
    this.#show([]);
  }

  /** @param {Frame[]} frames */
  #show(frames) {
    this.#queue(frames);
    redraw();
  }

  /** @param {Frame[]} frames */
  #queue(frames) {
    this.#frames = frames;
    clearTimeout(this.#timer);
    const pause = this.frame?.throws ? WHOLE_TURN_MS : FRAME_MS;
    if (this.frame) this.#timer = setTimeout(() => this.#show(frames.slice(1)), pause);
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
      : { ...frame, held: kept, turns: written, text: writes, throws: turn.throws };
  }
  yield* framesBetween(layout, written, after);
}
