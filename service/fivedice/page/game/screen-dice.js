/** A turn with dice on the screen, which the service deals from the game's seed. */

import { button } from "../ui/controls.js";
import { laidAround, SLOTS, slotsOf, toggled } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";
import { counted } from "../ui/words.js";
import { once } from "./once.js";

/** @import { Action } from "contract" */
/** @import { Coach } from "./coach.js" */
/** @import { Match } from "./match.js" */
/** @import { Input } from "./tray.js" */

/** @implements {Input} */
export class ScreenDice {
  /** @type {number[]} */
  dice = [];
  /** @type {number[]} */
  held = [];
  /** @type {Input["tumble"]} */
  tumble;
  /**
   * The actions before the latest box, while that box may still be taken back.
   * @type {Action[] | undefined}
   */
  #beforeBox;
  #isUndoing = false;

  /**
   * @param {Match} match
   * @param {Coach} coach
   */
  constructor(match, coach) {
    this.match = match;
    this.coach = coach;
    // A game that is opened again may have shown its dice already, so it shows them now.
    this.#lay(match.game.actions.length > 0);
  }

  onChange() {
    const isInTurn = Boolean(this.match.game.actions.at(-1)?.keep);
    this.#lay(isInTurn || this.#isUndoing);
    this.#isUndoing = false;
  }

  /**
   * A turn's first throw is dealt with the box before it, but stays hidden until it is asked for.
   * @param {boolean} isShown
   */
  #lay(isShown) {
    const { state, game } = this.match;
    const dice = (isShown && state.turn?.dice) || [];
    const keep = game.actions.at(-1)?.keep ?? [];
    if (this.dice.length && keep.length && String(this.#keep.toSorted()) === String(keep)) {
      this.dice = laidAround(this.dice, this.held, dice);
    } else {
      this.dice = dice;
      this.held = slotsOf(dice, keep);
    }
    const slots = SLOTS.filter((slot) => !this.held.includes(slot));
    this.tumble = { key: game.actions.length, slots };
    if (isShown) this.#beforeBox = undefined;
    this.askCoach();
  }

  askCoach() {
    this.coach.ask(this.dice.length ? "throw" : "no dice");
  }

  get #keep() {
    return this.held.map((slot) => this.dice[slot]);
  }

  get #rerollsLeft() {
    return this.match.state.turn?.rerolls_left ?? 0;
  }

  get options() {
    return (this.dice.length && this.match.state.turn?.options) || [];
  }

  /** @param {string} box */
  write(box) {
    this.#beforeBox = this.match.game.actions;
    this.match.act({ box });
  }

  get undo() {
    const actions = this.#beforeBox;
    // Any later action is a bot's, whose dice have been seen.
    if (!this.match.isReady || actions?.length !== this.match.game.actions.length - 1) return false;
    return () => {
      this.#isUndoing = true;
      this.match.send(actions);
    };
  }

  /** @param {number} slot */
  tapDie(slot) {
    if (!(this.match.isReady && this.dice.length && this.#rerollsLeft)) return false;
    return () => {
      this.held = toggled(this.held, slot);
      redraw();
    };
  }

  get #throwDice() {
    if (!this.match.isReady) return false;
    if (this.dice.length) {
      const canThrow = this.#rerollsLeft > 0 && this.held.length < SLOTS.length;
      return once("throw", canThrow && (() => this.match.act({ keep: this.#keep })));
    }
    return once("throw", () => {
      this.match.failure = undefined;
      this.#isUndoing = false;
      this.#lay(true);
      redraw();
    });
  }

  get prompt() {
    if (!this.dice.length) return "Throw the dice to begin the turn.";
    return this.#rerollsLeft ? "Tap dice to hold them, or choose a box." : "Choose a box.";
  }

  aside() {
    return (
      this.dice.length > 0 && h("span.soft", {}, `${counted(this.#rerollsLeft, "throw")} left`)
    );
  }

  controls() {
    const label = this.dice.length ? "Throw again" : "Throw";
    return button(".button.primary.first", this.#throwDice, { "aria-keyshortcuts": "T" }, label);
  }

  /** @param {string} key */
  actionFor(key) {
    if (key === "t") return this.#throwDice;
    return SLOTS.includes(Number(key) - 1) && this.tapDie(Number(key) - 1);
  }
}
