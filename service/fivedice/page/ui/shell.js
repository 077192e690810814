/** The frame around every screen: the header, the dialog, and which screen is showing. */

import { asking, isAnswered } from "../api.js";
import { button, icon } from "./controls.js";
import { draw, h } from "./dom.js";
import "./taps.js";

/** @import { View } from "./dom.js" */

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {() => View} view
 * @property {() => View} [tools] takes the place of the links in the header
 */
/** @typedef {{ title: string, view: () => View }} Dialog */

const LOGO = new URL("../icon.svg", import.meta.url).href;
const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const frame = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));

/** @type {Screen | undefined} */
let screen;
/** @type {Dialog | undefined} */
let dialog;

/** @param {Screen} next */
export function show(next) {
  const isFirst = !screen;
  screen = next;
  root.replaceChildren();
  closeDialog();
  scrollTo(0, 0);
  if (!isFirst) root.querySelector("main")?.focus({ preventScroll: true });
}

/** @param {Dialog} next */
export function openDialog(next) {
  dialog = next;
  frame.close();
  frame.replaceChildren();
  redraw();
  frame.showModal();
}

export function closeDialog() {
  dialog = undefined;
  frame.close();
  redraw();
}

/** Brings the page up to date. Call it after any change to what a view shows. */
export function redraw() {
  const focused = document.activeElement;
  const around = [];
  for (let outer = focused?.parentElement; outer; outer = outer.parentElement) around.push(outer);
  asking(drawAll, redraw);
  root.dataset.answered = String(isAnswered());
  if (!focused || isShown(focused)) return;
  // The control that had the focus is gone or hidden, and a keyboard should go on from near there.
  const area = frame.open ? frame : root;
  const nearest = around.find((outer) => area.contains(outer) && isShown(outer));
  const next = area.querySelector("[data-focus]") ?? nearest ?? area.querySelector("main, button");
  if (!(next instanceof HTMLElement)) return;
  if (next.tabIndex < 0) next.tabIndex = -1;
  next.focus({ preventScroll: true });
}

/** @param {Element} element */
const isShown = (element) => element.getClientRects().length > 0;

function drawAll() {
  if (!screen) return;
  const main = h("main", { tabindex: -1 }, screen.view());
  const tools = screen.tools?.();
  const logo = h("img", { src: LOGO, alt: "", width: 28, height: 28 });
  const name = !tools && h("span", {}, "fivedice");
  const brand = h("a.brand", { href: "#", "aria-label": "fivedice home" }, logo, name);
  draw(root, [h("header", {}, brand, tools ?? links()), main]);
  draw(frame, [dialog && dialogView(dialog)]);
  document.title = screen.title ? `${screen.title} · fivedice` : "fivedice";
}

function links() {
  /** @type {(href: string, text: string) => View} */
  const link = (href, text) =>
    h("a", { href, "aria-current": (location.hash || "#") === href && "page" }, text);
  return h("nav", {}, link("#", "Play"), link("#try", "Try it"), link("docs", "API docs"));
}

/** @param {Dialog} dialog */
function dialogView({ title, view }) {
  const close = button(".icon", closeDialog, { "aria-label": "Close" }, icon("close"));
  const heading = h("div.row", {}, h("h2.clip", { id: "dialog-title" }, title), close);
  return h("div.stack", {}, heading, view());
}

frame.addEventListener("click", ({ target }) => target === frame && closeDialog()); // the backdrop
frame.onclose = () => !frame.open && dialog && closeDialog(); // Escape, or a phone's Back
