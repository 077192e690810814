/** The frame around every screen: the header, and which screen is showing. */

import { draw, h } from "./dom.js";

/** @import { View } from "./dom.js" */

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {() => View} view
 * @property {() => View} [tools] takes the place of the links in the header
 * @property {(key: string) => void} [onKey]
 * @property {() => void} [close] stops whatever the screen still has running
 */

const root = /** @type {HTMLElement} */ (document.getElementById("page"));

/** @type {Screen | undefined} */
let screen;

/** @param {Screen} next */
export function show(next) {
  const isFirst = !screen;
  screen?.close?.();
  screen = next;
  document.title = next.title ? `${next.title} · fivedice` : "fivedice";
  root.replaceChildren();
  redraw();
  scrollTo(0, 0);
  if (!isFirst) root.querySelector("main")?.focus({ preventScroll: true });
}

/** Brings the page up to date. Call it after any change to what a view shows. */
export function redraw() {
  if (!screen) return;
  const logo = h("img", { src: "play/icon.svg", alt: "", width: 28, height: 28 });
  draw(root, [
    h(
      "header",
      { class: screen.tools && "with-tools" },
      h("a.brand", { href: "#", "aria-label": "fivedice home" }, logo, h("span", {}, "fivedice")),
      screen.tools?.() ?? links(),
    ),
    h("main", { tabindex: -1 }, screen.view()),
  ]);
}

function links() {
  /** @type {(href: string, text: string) => View} */
  const link = (href, text) =>
    h("a", { href, "aria-current": (location.hash || "#") === href && "page" }, text);
  return h("nav", {}, link("#", "Play"), link("#try", "Try it"), link("docs", "API docs"));
}

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("textarea, [type=text]");
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (isPlain && !isTyping) screen?.onKey?.(event.key.toLowerCase());
});
