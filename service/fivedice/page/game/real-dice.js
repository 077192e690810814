/** Keeping score for real dice: any cell can be written, by its points or from dice in the tray. */

import { ask, OFFLINE, reasonOf } from "../api.js";
import { columnOf } from "../rules/columns.js";
import { preferences, setPreference } from "../store/preferences.js";
import { button, icon, select } from "../ui/controls.js";
import { faceKeys, pickedUp, SLOTS, THROWS, toggled } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { openDialog, redraw } from "../ui/shell.js";
import { boxName, counted } from "../ui/words.js";
import { correctDice } from "./correction.js";
import { editCell } from "./editor.js";
import { move, turnAt, writeDice } from "./entries.js";
import { Referee } from "./referee.js";
import { cardOf, nextPlayer } from "./sums.js";

/** @import { Options } from "contract" */
/** @import { Tray } from "../store/format.js" */
/** @import { Cell } from "./entries.js" */
/** @import { Match } from "./match.js" */
/** @import { Input } from "./tray.js" */

/** @implements {Input} */
export class RealDice {
  referee = new Referee();
  /**
   * The cell whose turn the next tap on the sheet moves.
   * @type {Cell | undefined}
   */
  moving;
  /** @type {import("../api.js").Answer<Options>} */
  #scored = {};

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
  }

  follow() {
    const { game, layout } = this.match;
    this.referee.check(this.match);
    if (this.moving && !turnAt(game, this.moving)) this.moving = undefined;
    const { hand } = this;
    const card = cardOf(layout, game.turns[this.player]);
    const body = hand && card && { ruleset: game.ruleset, rules: game.rules, card, ...hand };
    this.#scored = body ? ask("/v1/scorecards/options", body) : { ...this.referee.pending };
  }

  /** @returns {Tray} */
  get #tray() {
    const { game } = this.match;
    const throws = [{ dice: SLOTS.map(() => 0), held: [] }];
    return game.tray ?? { player: nextPlayer(game), throws, final: !preferences().eachThrow };
  }

  get turns() {
    return this.match.game.turns;
  }

  get player() {
    return this.#tray.player;
  }

  get thrown() {
    return this.#tray.throws[this.#tray.throws.length - 1];
  }

  get hand() {
    const { throws, final } = this.#tray;
    const { dice } = this.thrown;
    if (dice.includes(0)) return undefined;
    return { dice: dice.toSorted(), rerolls_left: final ? 0 : THROWS - throws.length };
  }

  get options() {
    return this.#scored.reply?.options ?? [];
  }

  get marked() {
    return this.turns.flatMap((own, player) =>
      own.filter((turn) => this.referee.faultOf(player, turn)).map(({ box }) => ({ player, box })),
    );
  }

  get unchecked() {
    return this.referee.pending;
  }

  /** @param {Cell} cell */
  tapCell(cell) {
    const { moving } = this;
    if (moving) return () => this.#move(moving, cell);
    // While rerolls are left, the dice on the table may no longer be those in the tray.
    const write = !this.hand?.rerolls_left && this.diceWriter(cell);
    return write || (() => editCell(this, cell));
  }

  /**
   * The action that writes the tray's dice in a cell, or false if they cannot go there.
   * @param {Cell} cell
   */
  diceWriter(cell) {
    const { match } = this;
    const option = this.options.find(({ box }) => box === cell.box);
    const isOpen = cell.player === this.player && !turnAt(match.game, cell);
    // Until the service has said which boxes the dice may go in, any open one takes them.
    const takesDice = this.hand && isOpen && (option || !this.#scored.reply);
    const write = () => match.change((game) => writeDice(game, match.layout, cell, option?.points));
    return Boolean(takesDice) && write;
  }

  /**
   * @param {Cell} from
   * @param {Cell} to
   */
  #move(from, to) {
    const { match } = this;
    this.moving = undefined;
    match.change((game) => move(game, from, to));
    const points = turnAt(match.game, to)?.points;
    const scores = match.layout.boxes.find(({ id }) => id === to.box)?.scores;
    if (points !== undefined && !scores?.includes(points)) editCell(this, to);
  }

  status() {
    const { moving, marked, match } = this;
    const cancel = () => {
      this.moving = undefined;
      redraw();
    };
    if (moving) {
      const what = boxName(columnOf(match.layout, moving.box), moving.box);
      return [
        `Tap where ${what} goes. `,
        button(".link", cancel, { "aria-keyshortcuts": "Escape" }, "Cancel"),
      ];
    }
    if (marked.length) {
      const text = `${counted(marked.length, "cell")} cannot be right`;
      return button(".link.bad", () => editCell(this, marked[0]), {}, text);
    }
    const { refusal, delay } = this.referee.pending ?? {};
    if (refusal) {
      const title = "The sheet cannot be checked";
      const explain = () => openDialog({ title, view: () => h("p", {}, reasonOf(refusal)) });
      return button(".link.bad", explain, {}, title);
    }
    if (delay) return delay === OFFLINE ? "Saved. No connection." : "Saved. Not checked yet.";
    return "Tap a cell to write in it.";
  }

  /** @param {(tray: Tray) => void} edit */
  #changeTray(edit) {
    this.match.change((game) => {
      game.tray = this.#tray;
      edit(game.tray);
    });
  }

  /** @param {number} [slot] of the latest throw */
  #correct(slot) {
    const last = this.#tray.throws.length - 1;
    correctDice(this.match, (game) => game.tray, slot === undefined ? undefined : [last, slot]);
  }

  /** @param {number} slot */
  tapDie(slot) {
    if (!this.hand?.rerolls_left) return this.thrown.dice[slot] > 0 && (() => this.#correct(slot));
    return () =>
      this.#changeTray(() => Object.assign(this.thrown, { held: toggled(this.thrown.held, slot) }));
  }

  /** After a whole throw, the next face begins another, around the dice that are held. */
  get #enter() {
    const { hand, thrown } = this;
    if (hand && !(hand.rerolls_left && thrown.held.length < SLOTS.length)) return false;
    return (/** @type {number} */ face) =>
      this.#changeTray(({ throws }) => {
        if (this.hand) throws.push(pickedUp(this.thrown));
        this.thrown.dice[this.thrown.dice.indexOf(0)] = face;
      });
  }

  get #erase() {
    const kept = this.#tray.throws.at(-2)?.held ?? [];
    const entered = SLOTS.filter((slot) => this.thrown.dice[slot] && !kept.includes(slot));
    const erase = (/** @type {Tray} */ { throws }) => {
      this.thrown.dice[entered[entered.length - 1]] = 0;
      this.thrown.held = [...kept];
      if (entered.length === 1 && throws.length > 1) throws.pop();
    };
    return entered.length > 0 && (() => this.#changeTray(erase));
  }

  get prompt() {
    const { hand, thrown } = this;
    const missing = thrown.dice.filter((face) => !face).length;
    if (missing === SLOTS.length) {
      return this.#tray.final
        ? "Enter the dice that the turn ended with."
        : "Enter the first throw.";
    }
    if (!hand) return `Enter ${missing} more.`;
    if (this.#scored.delay) return "Choose a box. Its score will follow.";
    if (!hand.rerolls_left) return "Choose a box, or tap a die to correct it.";
    return "Choose a box, or hold dice and enter more.";
  }

  whose() {
    const { players } = this.match.game;
    const options = players.map(({ name }, player) => [String(player), name]);
    const choose = (/** @type {string} */ player) =>
      this.#changeTray((tray) => Object.assign(tray, { player: Number(player) }));
    return select({ "aria-label": "Whose dice" }, options, String(this.player), choose);
  }

  aside() {
    const { throws, final } = this.#tray;
    if (throws.length > 1) return h("span.soft", {}, `Throw ${throws.length} of ${THROWS}`);
    /** @type {(label: string, isFinal: boolean) => import("../ui/dom.js").View} */
    const choice = (label, isFinal) => {
      const choose = () => {
        this.#changeTray((tray) => {
          tray.final = isFinal;
          tray.throws[0].held = [];
        });
        setPreference("eachThrow", !isFinal);
      };
      return button("", choose, { "aria-pressed": final === isFinal }, label);
    };
    const props = { role: "group", "aria-label": "Which dice these are" };
    return h("div.segments", props, choice("First throw", false), choice("Final dice", true));
  }

  extraTool() {
    const hasDice = this.#tray.throws[0].dice.some(Boolean);
    return (
      hasDice &&
      button(".link", () => this.#correct(), { "aria-label": "Correct a die" }, "Correct")
    );
  }

  controls() {
    const erase = { "aria-label": "Erase the last die", "aria-keyshortcuts": "Backspace" };
    return h(
      "div.keypad",
      { "data-repeats": "faces" },
      faceKeys(this.#enter),
      button(".key", this.#erase, erase, icon("erase")),
    );
  }
}
