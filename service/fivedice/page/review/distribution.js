/** Where each score falls among the scores of perfectly played games. */

import { badge } from "../game/players.js";
import { h } from "../ui/dom.js";
import { percent } from "../ui/words.js";
import { chartPanel, pin, plot, tick } from "./chart.js";

const BAR_POINTS = 10;
// The chart leaves out totals so high that fewer games than this reach them.
const RARE = 0.005;

/**
 * @param {import("contract").Seat[]} players
 * @param {number[]} totals
 * @param {number[]} atLeast for each total, the probability that a perfect game reaches it
 */
export function amongPerfectGames(players, totals, atLeast) {
  const reaches = (/** @type {number} */ total) => atLeast[total] ?? 0;
  // The service rounds, so its 0 and 1 mean only "almost none" and "almost all".
  const beaten = (/** @type {number} */ total) =>
    Math.min(Math.max(1 - reaches(total), RARE), 1 - RARE);
  const lowest = Math.min(
    atLeast.findLastIndex((share) => share > 1 - RARE / 5),
    ...totals,
  );
  const highest = Math.max(
    atLeast.findLastIndex((share) => share > RARE),
    ...totals,
  );
  const from = 50 * Math.max(0, Math.floor((lowest - BAR_POINTS) / 50));
  const to = 50 * Math.ceil((highest + BAR_POINTS) / 50);
  const x = (/** @type {number} */ total) => (100 * (total - from)) / (to - from);

  const starts = Array.from({ length: (to - from) / BAR_POINTS }, (_, n) => from + n * BAR_POINTS);
  const shares = starts.map((start) => reaches(start) - reaches(start + BAR_POINTS));
  const bars = shares.map((share, index) => {
    const height = (80 * share) / Math.max(...shares);
    const width = 85 / starts.length;
    return h("rect.bar", { x: x(starts[index]), y: 100 - height, width, height });
  });
  const tickEvery = 100 * Math.ceil((to - from) / 700);
  const ticks = starts.filter((start) => start % tickEvery === 0).map((at) => tick(x(at), at));

  // Each pin has a height of its own, so that equal totals do not hide each other.
  const pins = totals.map((total, player) => ({
    player,
    cx: `${x(total)}%`,
    cy: 10 + 19 * player,
  }));
  const stems = pins.map(({ player, cx, cy }) =>
    h(`line.line.p${player}`, { x1: cx, x2: cx, y1: cy, y2: "100%" }),
  );
  const heads = pins.flatMap(({ player, cx, cy }) => pin(players, player, cx, cy));
  const rows = totals.map((total, player) =>
    h(
      "li.row",
      {},
      badge(players, player),
      h("span.clip", {}, players[player].name),
      h("span", {}, `${total} beats `, h("strong", {}, percent(beaten(total)))),
    ),
  );
  const median = atLeast.findLastIndex((share) => share >= 0.5);
  return chartPanel(
    "Among perfect games",
    `How games end when played perfectly for points. Half reach ${median}.`,
    plot(`The scores of perfect games, from ${from} to ${to}.`, bars, ticks, stems, heads),
    h("ul.lines", {}, rows),
  );
}
