/** The buttons, choices and messages that several screens share. */

import { reasonOf } from "../api.js";
import { fieldOf, h } from "./dom.js";

/** @import { View } from "./dom.js" */

const LONGEST_NAME = 100; // the service's limit
const ICONS = {
  again: "M19.5 12a7.5 7.5 0 1 1-2.5-5.6L19.5 9M19.5 4v5h-5",
  announced: "M4 10v4h3l9 5V5l-9 5zM19.5 9.5v5M8 14.5V19",
  close: "M6 6l12 12M18 6 6 18",
  erase: "M9 6h11v12H9l-6-6zM12 10l4 4m0-4-4 4",
  forced: "M12 4v16M6.5 14.5 12 20l5.5-5.5",
  free: "M8 4v16M4 16l4 4 4-4M16 20V4M12 8l4-4 4 4",
  menu: "M4 7h16M4 12h16M4 17h16",
  undo: "M8 5 4 9l4 4M4 9h11a5 5 0 0 1 0 10h-4",
  upward: "M12 20V4M6.5 9.5 12 4l5.5 5.5",
  redo: "M16 5l4 4-4 4M20 9H9a5 5 0 0 0 0 10h4",
};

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

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {() => void} flip
 */
export function toggle(label, isOn, flip) {
  return button(".switch", flip, { role: "switch", "aria-checked": isOn }, label, h("span.knob"));
}

/**
 * A field for a player's name. Enter moves on to the next control.
 * @param {number} seat
 * @param {string} value
 * @param {string} placeholder
 * @param {(name: string) => void} onInput
 */
export function nameField(seat, value, placeholder, onInput) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const next = document.getElementById(`name-${seat + 1}`);
    (next ?? document.getElementById("after-names"))?.focus();
  };
  return h("input", {
    type: "text",
    id: `name-${seat}`,
    "aria-label": `Name of player ${seat + 1}`,
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    autocapitalize: "words",
    enterkeyhint: "next",
    placeholder,
    value,
    onkeydown,
    oninput: (/** @type {Event} */ event) => onInput(fieldOf(event).value),
  });
}

/**
 * @param {string} label
 * @param {(file: File) => void} onFile
 */
export function fileButton(label, onFile) {
  const onchange = (/** @type {Event} */ event) => {
    const field = fieldOf(event);
    if (field.files?.[0]) onFile(field.files[0]);
    field.value = ""; // so that the same file can be opened again
  };
  const onclick = (/** @type {Event} */ event) =>
    fieldOf(event).parentElement?.querySelector("input")?.click();
  const chooser = h("input", { type: "file", hidden: true, onchange });
  return [h("button.button", { type: "button", onclick }, label), chooser];
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const drawing = h("path", { d: ICONS[name] });
  return h("svg.glyph", { viewBox: "0 0 24 24", "aria-hidden": true }, drawing);
}

/** @param {View[]} content */
export const notice = (...content) => h("div.notice", { role: "alert" }, ...content);

/**
 * Says why there is no reply, if there is a reason yet.
 * @param {import("../api.js").Trouble} answer
 */
export function troubleView({ refusal, delay }) {
  if (refusal) return notice(reasonOf(refusal));
  return delay && h("p.soft.waiting", { role: "status" }, delay);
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
    target.textContent = label;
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

/**
 * A whole screen that says why an address leads nowhere.
 * @param {string} reason
 */
export function deadEnd(reason) {
  const way = h(
    "p",
    {},
    "Your saved games are untouched. ",
    h("a", { href: "#" }, "Go to the start"),
  );
  return h("div.narrow.stack", {}, h("h1", {}, "That did not open"), notice(reason), way);
}
