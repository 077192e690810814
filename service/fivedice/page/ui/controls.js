/** The buttons, choices and messages that several screens share. */

import { fieldOf, h } from "./dom.js";

/** @import { View } from "./dom.js" */

/** @typedef {{ error: unknown, retry?: () => unknown }} Failure */

/**
 * A button. Without an action it is disabled, but can still hold the focus.
 * @param {string} classes such as ".primary"
 * @param {(() => unknown) | false | undefined} action
 * @param {Record<string, unknown>} props
 * @param {View[]} children
 */
export function button(classes, action, props, ...children) {
  const state = {
    type: "button",
    "aria-disabled": !action,
    onclick: action ? () => action() : null,
  };
  return h(`button${classes}`, { ...state, ...props }, ...children);
}

/**
 * @param {Record<string, unknown>} props
 * @param {string[][]} options each a value and its text
 * @param {string} value
 * @param {(value: string) => void} onChange
 */
export function select(props, options, value, onChange) {
  const onchange = (/** @type {Event} */ event) => onChange(fieldOf(event).value);
  const choices = options.map(([id, text]) => h("option", { value: id }, text));
  return h("select", { ...props, value, onchange }, choices);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Says what went wrong, and offers to try again.
 * @param {Failure | undefined} failure
 * @param {string} [reassurance]
 */
export function failureNotice(failure, reassurance = "") {
  if (!failure) return null;
  return h(
    "div.notice",
    { role: "alert" },
    h("p", {}, `${messageOf(failure.error)} ${reassurance}`),
    failure.retry && button(".button", failure.retry, {}, "Try again"),
  );
}

/**
 * What the last click copied, and what its button now says. A late reply must not redraw that away.
 * @type {{ text: string, label: string } | undefined}
 */
let copied;
addEventListener("click", () => (copied = undefined), { capture: true });

/**
 * A text with a button that copies it. The Clipboard API needs HTTPS or localhost, so a service
 * on a home network relies on the older way.
 * @param {string} caption
 * @param {string} text
 */
export function copyBox(caption, text) {
  const onclick = async (/** @type {Event} */ event) => {
    const target = /** @type {HTMLElement} */ (event.currentTarget);
    let label = "Copied";
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      getSelection()?.selectAllChildren(target.previousElementSibling ?? target);
      if (!document.execCommand("copy")) label = "Selected: now copy it";
    }
    copied = { text, label };
    target.textContent = label; // a dialog is drawn only once
  };
  const props = { type: "button", key: text, onclick, "aria-live": "polite" };
  return h(
    "div.command",
    {},
    h("span.note", {}, caption),
    h("code", {}, text),
    h("button.button.small", props, copied?.text === text ? copied.label : "Copy"),
  );
}
