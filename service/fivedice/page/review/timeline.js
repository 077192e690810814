/** How the game went, turn by turn: the win bar, or else each player's expected total. */

import { initial } from "../game/players.js";
import { h } from "../ui/dom.js";
import { percent } from "../ui/words.js";
import { chartPanel, pin, plot, tick } from "./chart.js";

/** @import { PlayerReview, Review } from "contract" */
/** @import { Match } from "../game/match.js" */

/**
 * @param {Match} match
 * @param {Review} review
 */
export function gameTimeline(match, { wins, players }) {
  if (wins) return winChart(match, wins);
  // A turn that was given by its points has no decision, and so no expected total.
  return match.game.turns.flat().every(({ throws }) => throws) && expectedChart(match, players);
}

/** @param {Match} match */
function roundTicks({ layout: { boxes } }) {
  const half = Math.floor(boxes.length / 2);
  const middle = half > 0 && tick((100 * half) / boxes.length, `After round ${half}`);
  return [tick(0, "Start"), middle, tick(100, "End")];
}

/** @param {number[]} heights each from 0 to 100, evenly spaced from left to right */
const points = (heights) => heights.map((y, step) => `${(100 * step) / (heights.length - 1)},${y}`);

/**
 * @param {Match} match
 * @param {number[][]} wins for the start and after each turn, every player's probability
 */
function winChart(match, wins) {
  const { players } = match.game;
  const edge = (/** @type {number} */ count) =>
    points(wins.map((row) => 100 * row.slice(0, count).reduce((sum, win) => sum + win, 0)));
  const bands = players.map((_, player) =>
    h(`polygon.band.p${player}`, { points: [...edge(player), ...edge(player + 1).reverse()] }),
  );
  const shapes = [...bands, players.length === 2 && h("path.even", { d: "M0 50H100" })];
  const marks = players.flatMap((_, player) => {
    const y = `${(100 * (player + 0.5)) / players.length}%`;
    return pin(players, player, 0, y);
  });
  const leaders = match.layout.boxes.map((_, round) => {
    const row = wins[(round + 1) * players.length];
    const best = Math.max(...row);
    return `round ${round + 1}, ${players[row.indexOf(best)].name} ${percent(best)}`;
  });
  return chartPanel(
    "Who was winning",
    "The thicker a player’s band, the likelier a win was at that point.",
    plot(`The favourite after each round: ${leaders.join("; ")}`, shapes, marks, roundTicks(match)),
  );
}

/**
 * @param {Match} match
 * @param {PlayerReview[]} players
 */
function expectedChart(match, players) {
  const series = players.map(({ expected_start, decisions }) => [
    expected_start,
    ...decisions.flatMap(({ played }) => (played.action === "score" ? played.expected_total : [])),
  ]);
  const low = 20 * Math.floor(Math.min(...series.flat()) / 20 - 0.5);
  const high = 20 * Math.ceil(Math.max(...series.flat()) / 20 + 0.5);
  const y = (/** @type {number} */ total) => (100 * (high - total)) / (high - low);
  const levels = [low, (low + high) / 2, high];
  const shapes = [
    ...levels.map((level) => h("path.grid", { d: `M0 ${y(level)}H100` })),
    ...series.map((totals, player) =>
      h(`polyline.line.p${player}`, { points: points(totals.map(y)) }),
    ),
  ];
  const labels = levels.map((level) => h("text.tick", { y: `${y(level)}%`, dy: -4 }, level));
  const marks = series.map((totals, player) => {
    const total = totals[totals.length - 1];
    const props = { x: "100%", y: `${y(total)}%`, dy: -8, "text-anchor": "end" };
    return h(
      "text.end",
      props,
      `${series.length > 1 ? initial(match.game.players, player) : ""} ${total}`,
    );
  });
  const spoken = series.map(
    (totals, player) => `${match.game.players[player].name}: ${totals.map(Math.round)}`,
  );
  return chartPanel(
    "Where the game was heading",
    "The final score to expect after each turn, with best play from there.",
    plot(`Expected totals. ${spoken.join(". ")}`, shapes, labels, marks, roundTicks(match)),
  );
}
