/** A turn with real dice, entered as its final dice or throw by throw. */

import { post } from "../api.js";
import { preferences, setPreference } from "../store/preferences.js";
import { button } from "../ui/controls.js";
import { FACES, faceKeys, SLOTS, slotsOf, toggled } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";
import { counted } from "../ui/words.js";
import { once, rest } from "./once.js";

/** @import { Option } from "contract" */
/** @import { Coach } from "./coach.js" */
/** @import { Match } from "./match.js" */
/** @import { Input } from "./tray.js" */

/** @implements {Input} */
export class RealDice {
  /** @type {number[]} */
  held = [];
  /**
   * The faces that have been entered, but are not yet part of the game.
   * @type {number[]}
   */
  #entered = [];
  /**
   * What `#entered` would score as a turn's final dice.
   * @type {Option[]}
   */
  #finalOptions = [];
  /**
   * The final dice of the turn that is being undone, which then need not be entered again.
   * @type {number[] | undefined}
   */
  #undoneDice;

  /**
   * @param {Match} match
   * @param {Coach} coach
   * @param {boolean} throwMatters whether these rules pay more for a hand made in fewer throws
   */
  constructor(match, coach, throwMatters) {
    this.match = match;
    this.coach = coach;
    this.throwMatters = throwMatters;
    this.onChange();
  }

  onChange() {
    this.held = slotsOf(this.#thrown ?? [], this.match.game.actions.at(-1)?.keep ?? []);
    this.#entered = this.#undoneDice ?? [];
    this.#finalOptions = [];
    this.#undoneDice = undefined;
    if (this.#hasFinalDice) this.#previewFinalDice();
    else this.askCoach();
  }

  askCoach() {
    if (this.#hasFinalDice) this.coach.ask(this.#entered);
    else this.coach.ask(this.#thrown ? "throw" : "no dice");
  }

  /** The latest throw that the game knows of. */
  get #thrown() {
    return this.match.state.turn?.dice;
  }

  get #rerollsLeft() {
    return this.match.state.turn?.rerolls_left ?? 0;
  }

  get #isFirstThrow() {
    return Boolean(this.#thrown) && !this.match.game.actions.at(-1)?.keep;
  }

  get #missing() {
    return SLOTS.length - this.held.length - this.#entered.length;
  }

  get #hasFinalDice() {
    return !this.#thrown && !this.#missing;
  }

  get dice() {
    const thrown = this.#thrown ?? [];
    if (!this.#entered.length) return thrown;
    const entered = [...this.#entered];
    return SLOTS.map((slot) => (this.held.includes(slot) ? thrown[slot] : (entered.shift() ?? 0)));
  }

  get options() {
    return this.#entered.length ? this.#finalOptions : (this.match.state.turn?.options ?? []);
  }

  /** Whether a throw is half entered, so that advice about the one before it no longer applies. */
  get isEntering() {
    return this.#entered.length > 0 && !this.#hasFinalDice;
  }

  /** @param {number[]} faces */
  #setEntered(faces) {
    if (this.#hasFinalDice) this.coach.clear();
    this.#entered = faces;
    this.#finalOptions = [];
    this.#undoneDice = undefined;
    this.match.failure = undefined;
    if (!this.#missing && faces.length) this.#submit();
    redraw();
  }

  #submit() {
    const { dice, held, match } = this;
    if (this.#thrown) match.act({ keep: held.map((slot) => dice[slot]), dice });
    else if (preferences.eachThrow) match.act({ dice });
    else this.#previewFinalDice();
  }

  /** Final dice join the game only with their box, so that nothing takes them for a first throw. */
  async #previewFinalDice() {
    const { game, state } = this.match;
    const dice = this.#entered;
    const { card } = state.players[state.turn?.player ?? 0];
    this.askCoach();
    // The switch takes the place of the keys, where one tap too many would land on it.
    rest("first throw");
    try {
      const body = { ruleset: game.ruleset, rules: game.rules, card, dice };
      const { options } = await post("/v1/scorecards/options", body);
      if (dice === this.#entered) this.#finalOptions = options;
    } catch (error) {
      const retry = () => this.#setEntered(dice);
      if (dice === this.#entered) this.match.failure = { error, retry };
    }
    redraw();
  }

  /** @param {string} box */
  write(box) {
    this.#undoneDice = undefined;
    this.match.act(this.#thrown ? { box } : { dice: this.#entered, box });
  }

  get undo() {
    const { actions } = this.match.game;
    const last = actions.at(-1);
    if (this.match.isBusy) return false;
    if (this.#entered.length) return () => this.#setEntered([]);
    if (!last) return false;
    return () => {
      this.#undoneDice = last.box ? last.dice : undefined;
      this.match.send(actions.slice(0, -1));
    };
  }

  /** @param {number} slot */
  tapDie(slot) {
    if (!this.match.isReady) return false;
    if (this.#entered.length) {
      const index = SLOTS.filter((other) => !this.held.includes(other)).indexOf(slot);
      return index in this.#entered && (() => this.#setEntered(this.#entered.toSpliced(index, 1)));
    }
    if (!(this.#thrown && this.#rerollsLeft)) return false;
    return () => {
      this.held = toggled(this.held, slot);
      redraw();
    };
  }

  get #enter() {
    const canEnter = this.match.isReady && this.#missing > 0 && this.#rerollsLeft > 0;
    return canEnter && ((/** @type {number} */ face) => this.#setEntered([...this.#entered, face]));
  }

  get #erase() {
    const canErase = this.match.isReady && this.#entered.length > 0;
    return canErase && (() => this.#setEntered(this.#entered.slice(0, -1)));
  }

  get prompt() {
    if (this.isEntering && this.#missing) return `Enter ${this.#missing} more.`;
    if (this.isEntering) return this.match.failure ? "This throw was not sent." : "Sending…";
    if (this.#hasFinalDice) return "Choose a box, or tap a die to correct it.";
    if (!this.#rerollsLeft) return "Choose a box.";
    if (this.#isFirstThrow && !this.held.length) return "First throw. Choose a box, or hold dice.";
    if (this.#thrown) return "Hold dice, then enter the new ones.";
    return preferences.eachThrow
      ? "Enter your first throw below."
      : "Enter your five final dice below.";
  }

  aside() {
    if (this.#thrown) return h("span.soft", {}, `${counted(this.#rerollsLeft, "throw")} left`);
    /** @type {(label: string, eachThrow: boolean) => import("../ui/dom.js").View} */
    const choice = (label, eachThrow) => {
      const choose = () => {
        setPreference("eachThrow", eachThrow);
        if (eachThrow && this.#hasFinalDice) this.#submit();
        redraw();
      };
      return button("", choose, { "aria-pressed": preferences.eachThrow === eachThrow }, label);
    };
    const props = { role: "group", "aria-label": "What to enter" };
    return h("div.segments", props, choice("Final dice", false), choice("Each throw", true));
  }

  controls() {
    const isMarked = this.#isFirstThrow && !preferences.eachThrow && !this.held.length;
    const isAsked = this.throwMatters && (this.#hasFinalDice || (isMarked && !this.isEntering));
    if (isAsked) return this.#firstThrowSwitch(isMarked);
    return h("div.keypad.first", { tabindex: -1 }, faceKeys(this.#enter), this.#eraseKey());
  }

  /**
   * Final dice count as the last throw, unless the player says that they were the first.
   * @param {boolean} isOn
   */
  #firstThrowSwitch(isOn) {
    const flip = () => {
      this.#undoneDice = isOn ? this.dice : undefined;
      if (isOn) this.match.send(this.match.game.actions.slice(0, -1));
      else this.match.act({ dice: this.#entered });
    };
    const text = [h("strong", {}, "Made on the first throw"), h("small", {}, "It may score more.")];
    return button(
      ".switch.first-throw",
      once("first throw", this.match.isReady && flip),
      { role: "switch", "aria-checked": isOn },
      h("span", {}, text),
      h("span.knob"),
    );
  }

  #eraseKey() {
    const arrow = h("path", { d: "M9 6h11v12H9l-6-6zM12 10l4 4m0-4-4 4" });
    const icon = h("svg.glyph", { viewBox: "0 0 24 24", "aria-hidden": true }, arrow);
    return button(".key", this.#erase, { "aria-label": "Erase the last die" }, icon);
  }

  /** @param {string} key */
  actionFor(key) {
    if (key === "backspace") return this.#erase;
    const enter = this.#enter;
    return enter && FACES.includes(Number(key)) && (() => enter(Number(key)));
  }
}
