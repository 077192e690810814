/** The part of the form for a new game that chooses its columns. */

import { isSame } from "../store/storage.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";
import { COLUMNS } from "./built-in.js";
import { PLAIN } from "./columns.js";

/** @import { Rules, Ruleset } from "contract" */

const MOST_COLUMNS = 8; // the service's limit

export class ColumnChoice {
  /**
   * @param {Ruleset} ruleset
   * @param {Rules} [rules] the house rules to start from
   */
  constructor(ruleset, rules) {
    this.own = ruleset.rules.columns ?? [];
    const others = COLUMNS.filter(({ id }) => !this.own.some((column) => column.id === id));
    this.offered = [...this.own, ...others.map((column) => ({ ...PLAIN, ...column }))];
    this.ids = new Set((rules?.columns ?? this.own).map(({ id }) => id));
  }

  get chosen() {
    return this.offered.filter(({ id }) => this.ids.has(id));
  }

  /** The `columns` of the house rules, or undefined if the ruleset's own are chosen. */
  get changed() {
    return isSame(this.chosen, this.own) ? undefined : this.chosen;
  }

  view() {
    const chips = this.offered.map(({ id, name }) => {
      const isChosen = this.ids.has(id);
      const flip = () => {
        if (!this.ids.delete(id)) this.ids.add(id);
        redraw();
      };
      const mayFlip = isChosen || this.chosen.length < MOST_COLUMNS;
      return button(".chip.optional", mayFlip && flip, { "aria-pressed": isChosen }, name);
    });
    const props = { role: "group", "aria-label": "Columns", "data-repeats": "chips" };
    return [
      h("h3", {}, "Columns"),
      h("p.note", {}, "Each one is a whole card. Tap a column to add it or leave it out."),
      h("div.chips", props, chips),
    ];
  }
}
