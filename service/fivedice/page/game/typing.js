/** A score that is typed in the editor. Enter writes exactly that number, or nothing. */

import { h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";

export class TypedScore {
  #digits = "";
  #isRefused = false;

  /** @param {number[]} scores those that the box can hold */
  constructor(scores) {
    this.scores = scores.map(String);
  }

  /**
   * Gives the focus to the button of the number so far or, if it has none, to the message.
   * @param {KeyboardEvent} event
   */
  take({ key, target, currentTarget }) {
    const editor = /** @type {HTMLElement} */ (currentTarget);
    const message = editor.querySelector(".typed");
    if (/^\d$/.test(key)) this.#digits = (this.#isRefused ? "" : this.#digits) + key;
    else if (key === "Backspace") this.#digits = this.#digits.slice(0, -1);
    else if (key !== "Enter" || target !== message) return;
    this.#isRefused = key === "Enter";
    redraw();
    const next = editor.querySelector(`[data-score="${this.#digits}"]`) ?? message;
    if (next instanceof HTMLElement) next.focus();
  }

  view() {
    const digits = this.#digits;
    const mayGoOn = !this.#isRefused && this.scores.some((score) => score.startsWith(digits));
    const text = mayGoOn ? `${digits}…` : `This box cannot hold ${digits}.`;
    const isShown = digits && !this.scores.includes(digits);
    return h(
      "p.typed",
      { tabindex: -1, role: "status", class: !mayGoOn && "bad" },
      isShown && text,
    );
  }
}
