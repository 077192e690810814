/** The choice of a ruleset and of house rules, and the `rules` of a request that they stand for. */

import { button, select, toggle } from "../ui/controls.js";
import { fieldOf, h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";
import { KNOWN_AS, SWITCHES } from "./built-in.js";
import { rulesName } from "./catalogue.js";
import { ColumnChoice } from "./column-choice.js";
import { FORCED_ORDER, isOn } from "./words.js";

/** @import { BoxRules, Rules, Ruleset } from "contract" */

// The service's limits.
const MOST_POINTS = 1000;
const HIGHEST_THRESHOLD = 105;
const JOKERS = [
  ["forced", "By the official rule"],
  ["free", "Once its number is filled"],
  ["wild", "Always"],
  ["none", "Never"],
];
const MOST_BONUSES = [
  ["0", "Every time"],
  ["1", "Once"],
  ["2", "Twice"],
  ["3", "Three times"],
];

export class RulesForm {
  /**
   * @param {Ruleset} ruleset
   * @param {Rules} [rules] the house rules to start from
   */
  constructor(ruleset, rules) {
    this.ruleset = ruleset;
    this.isOpen = Boolean(rules);
    this.without = new Set(rules?.without);
    this.switches = new Set(this.#offered.filter((entry) => isOn(entry, rules)));
    this.columns = new ColumnChoice(ruleset, rules);
    this.isForced = (rules?.order ?? ruleset.rules.order) === "forced";
    this.upper = { ...ruleset.rules.upper_bonus, ...rules?.upper_bonus };
    this.extra = { ...ruleset.rules.extra_yahtzee, ...rules?.extra_yahtzee };
  }

  get #offered() {
    const { id } = this.ruleset;
    return SWITCHES.filter(
      ({ rulesets, box }) => rulesets.includes(id) && !this.without.has(box.id),
    );
  }

  get #extraBox() {
    return this.ruleset.rules.boxes.find(
      ({ id }) => id === this.extra.box && !this.without.has(id),
    );
  }

  get isSolvable() {
    return !this.columns.chosen.length && !this.ruleset.rules.difference;
  }

  /** A forced joker would name one box, where an order or an announcement names another. */
  get #mayForceJoker() {
    const { chosen } = this.columns;
    return chosen.length
      ? chosen.every(({ order, announced }) => order === "free" && !announced)
      : !this.isForced;
  }

  get #joker() {
    return this.extra.joker === "forced" && !this.#mayForceJoker ? "free" : this.extra.joker;
  }

  /** @returns {Rules | undefined} only what differs from the ruleset */
  get rules() {
    const base = this.ruleset.rules;
    const kept = base.boxes.filter(({ id }) => !this.without.has(id));
    const switches = this.#offered.filter((entry) => this.switches.has(entry));
    /** @type {BoxRules[]} */
    const boxes = kept.flatMap(({ id, needs = "" }) => {
      const changes = switches.map(({ box }) => box).filter((box) => box.id === id);
      if (this.without.has(needs)) changes.push({ id, needs: "" });
      return changes.length ? Object.assign({}, ...changes) : [];
    });
    const without = base.boxes.map(({ id }) => id).filter((id) => this.without.has(id));
    const extra = this.#extraBox
      ? { ...this.extra, joker: this.#joker }
      : { bonus: 0, joker: "none" };
    return differences(
      {
        without: without.length ? without : undefined,
        boxes: boxes.length ? boxes : undefined,
        // Each column has an order of its own.
        order: this.columns.chosen.length ? base.order : this.isForced ? "forced" : "free",
        columns: this.columns.changed,
        upper_bonus: differences(this.upper, base.upper_bonus),
        extra_yahtzee: differences(extra, base.extra_yahtzee),
      },
      { order: base.order },
    );
  }

  /** What must be put right before these rules can be played. */
  get fault() {
    if (this.ruleset.rules.boxes.every(({ id }) => this.without.has(id)))
      return "Keep at least one box.";
    if (!isWithin(this.upper.threshold, 1, HIGHEST_THRESHOLD)) {
      return `The upper bonus needs a total from 1 to ${HIGHEST_THRESHOLD}.`;
    }
    const bonuses = [this.upper.points, this.#extraBox ? this.extra.bonus : 0];
    if (bonuses.every((points) => isWithin(points, 0, MOST_POINTS))) return undefined;
    return `A bonus is a whole number from 0 to ${MOST_POINTS}.`;
  }

  /**
   * @param {Ruleset[]} rulesets
   * @param {(ruleset: Ruleset) => void} choose
   */
  view(rulesets, choose) {
    const { id } = this.ruleset;
    const options = rulesets.map((ruleset) => [ruleset.id, rulesName({ ruleset: ruleset.id })]);
    const hasColumns = this.columns.own.length > 0;
    const onChange = (/** @type {string} */ chosen) =>
      choose(rulesets.find((ruleset) => ruleset.id === chosen) ?? this.ruleset);
    return h(
      "section.panel.stack",
      {},
      h("h2", {}, "Rules"),
      select({ "aria-label": "Ruleset" }, options, id, onChange),
      KNOWN_AS.has(id) && h("p.note", {}, KNOWN_AS.get(id)?.about),
      hasColumns && h("div.choices", {}, this.columns.view()),
      h(
        "details.house-rules.choices",
        { open: this.isOpen },
        h("summary", {}, "House rules"),
        h(
          "div",
          { key: id },
          this.#boxesView(),
          this.#upperView(),
          this.#extraView(),
          !hasColumns && this.columns.view(),
        ),
      ),
    );
  }

  #boxesView() {
    const { without, switches } = this;
    const { boxes, difference } = this.ruleset.rules;
    const needed = Object.values(difference ?? {});
    const chips = boxes
      .filter(({ id }) => !needed.includes(id))
      .map(({ id, name }) => {
        const flip = drawn(() => without.delete(id) || without.add(id));
        return button(".chip", flip, { "aria-pressed": !without.has(id) }, name);
      });
    const scoring = this.#offered.map((entry) => {
      const flip = drawn(() => switches.delete(entry) || switches.add(entry));
      return toggle(entry.label, switches.has(entry), flip);
    });
    return [
      h("h3", {}, "Boxes"),
      h("p.note", {}, "Tap a box to leave it out."),
      h("div.chips", { "data-repeats": "chips" }, chips),
      ...scoring,
      !this.columns.chosen.length && flag(FORCED_ORDER, this, "isForced"),
    ];
  }

  #upperView() {
    return [
      h("h3", {}, "Upper bonus"),
      number("Points, or 0 for no bonus", this.upper, "points"),
      number("For a total of at least", this.upper, "threshold"),
    ];
  }

  #extraView() {
    const name = this.#extraBox?.name;
    if (!name) return null;
    const { extra } = this;
    const jokers = JOKERS.filter(([joker]) => joker !== "forced" || this.#mayForceJoker);
    const setJoker = drawn((joker) => Object.assign(extra, { joker }));
    const setMost = drawn((most) => Object.assign(extra, { most_bonuses: Number(most) }));
    const paying = [
      choice("The bonus is paid", MOST_BONUSES, String(extra.most_bonuses ?? 0), setMost),
      flag(`Paid even if ${name} is crossed out`, extra, "bonus_after_zero"),
      flag("Paid only in a box where it scores", extra, "bonus_needs_points"),
    ];
    return [
      h("h3", {}, `An extra ${name}`),
      choice("Fits any lower box", jokers, this.#joker, setJoker),
      number("Bonus, or 0 for none", extra, "bonus"),
      ...(extra.bonus === 0 ? [] : paying),
    ];
  }
}

/**
 * The keys whose values are not those of `base`, or undefined if there are none.
 * @param {object} values
 * @param {object} base
 */
function differences(values, base) {
  const changed = Object.entries(values).filter(
    ([key, value]) => (value ?? 0) !== Reflect.get(base, key) && (value || Reflect.get(base, key)),
  );
  return changed.length ? Object.fromEntries(changed) : undefined;
}

/** @type {(value: number, least: number, most: number) => boolean} */
const isWithin = (value, least, most) => Number.isInteger(value) && value >= least && value <= most;

/** @param {(value: string) => unknown} change */
function drawn(change) {
  return (value = "") => {
    change(value);
    redraw();
  };
}

/** @type {<T extends object>(label: string, owner: T, key: keyof T) => import("../ui/dom.js").Tag} */
function flag(label, owner, key) {
  const flip = drawn(() => Reflect.set(owner, key, !owner[key]));
  return toggle(label, Boolean(owner[key]), flip);
}

/** @type {<T extends object>(label: string, owner: T, key: keyof T) => import("../ui/dom.js").Tag} */
function number(label, owner, key) {
  const oninput = (/** @type {Event} */ event) => {
    Reflect.set(owner, key, fieldOf(event).valueAsNumber);
    redraw();
  };
  // An empty field is NaN, and must be left as it is while someone types.
  const value = Number.isNaN(owner[key]) ? "" : String(owner[key]);
  const props = { type: "number", inputmode: "numeric", "aria-label": label, value, oninput };
  return h("div.field", {}, label, h("input", props));
}

/**
 * @param {string} label
 * @param {string[][]} options
 * @param {string} value
 * @param {(value: string) => void} onChange
 */
function choice(label, options, value, onChange) {
  return h("div.field", {}, label, select({ "aria-label": label }, options, value, onChange));
}
