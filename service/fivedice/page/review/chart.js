/** What the review's charts share: their panel, and a plot that stretches while its text does not. */

import { initial } from "../game/players.js";
import { h } from "../ui/dom.js";

/** @import { View } from "../ui/dom.js" */

/**
 * @param {string} title
 * @param {string} about
 * @param {View[]} content
 */
export function chartPanel(title, about, ...content) {
  const heading = h("div", {}, h("h2", {}, title), h("p.soft", {}, about));
  return h("section.panel.stack", {}, heading, ...content);
}

/**
 * @param {string} description what a screen reader says in its place
 * @param {View} shapes in coordinates from 0 to 100, with y downwards
 * @param {View[]} labels placed by percentages
 */
export function plot(description, shapes, ...labels) {
  const stretched = h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, shapes);
  return h("svg.plot", { role: "img", "aria-label": description }, stretched, ...labels);
}

/**
 * A label below a plot.
 * @param {number} x from 0 to 100
 * @param {string | number} text
 */
export function tick(x, text) {
  const anchor = x < 2 ? "start" : x > 98 ? "end" : "middle";
  return h("text.tick", { x: `${x}%`, y: "100%", dy: 16, "text-anchor": anchor }, text);
}

/**
 * A player's badge on a plot.
 * @param {import("contract").Seat[]} players
 * @param {number} player
 * @param {number | string} x
 * @param {number | string} y
 */
export function pin(players, player, x, y) {
  return [
    h(`circle.band.p${player}`, { cx: x, cy: y, r: 10 }),
    h("text.on-band", { x, y }, initial(players, player)),
  ];
}
