/** Luck beside mistakes, for each player. */

import { badge } from "../game/players.js";
import { h } from "../ui/dom.js";
import { signed } from "../ui/words.js";
import { chartPanel } from "./chart.js";
import { isMistake } from "./decisions.js";

/**
 * @param {import("contract").GameState} state
 * @param {import("contract").Review} review
 */
export function luckAndMistakes(state, { players }) {
  const scale = Math.max(10, ...players.flatMap(({ luck, loss }) => [Math.abs(luck), loss]));
  /** @type {(name: string, points: number) => import("../ui/dom.js").Tag} */
  const bar = (name, points) => {
    const width = (50 * Math.abs(points)) / scale;
    const shape = { x: `${points < 0 ? 50 - width : 50}%`, width: `${width}%`, y: 2, height: 12 };
    return h(
      "div.measure",
      {},
      h("span.soft", {}, name),
      h(
        "svg",
        { "aria-hidden": true },
        h(points < 0 ? "rect.down" : "rect.up", { ...shape, rx: 2 }),
        h("line.grid", { x1: "50%", x2: "50%", y2: "100%" }),
      ),
      h("strong", {}, signed(points)),
    );
  };
  const rows = players.map(({ name, luck, loss, decisions }, player) => {
    const mistakes = decisions.filter(isMistake).reduce((sum, { played }) => sum + played.loss, 0);
    // Playing for the win gives up some points on purpose, and that is no mistake.
    const tactics = loss - mistakes;
    return h(
      "li",
      {},
      h("div.row", {}, badge(state, player), h("span.clip", {}, name)),
      bar("Luck", luck),
      bar("Mistakes", -mistakes),
      tactics >= 0.05 && bar("Tactics", -tactics),
    );
  });
  const start = players[0].expected_start.toFixed(1);
  const hasTactics = rows.some(({ children }) => children.at(-1));
  const isPartial = state.players.some(({ turns }) => turns.some((turn) => !turn.throws));
  return chartPanel(
    "Luck and mistakes",
    `Points won and lost, from the ${start} that perfect play expects.`,
    h("ul.lines.roomy", {}, rows),
    hasTactics && h("p.note", {}, "Tactics are points given up to make a win more likely."),
    isPartial &&
      h(
        "p.note",
        {},
        "Where only the final dice were entered, only the choice of box is judged. " +
          "The dice held in those turns are unknown, so their effect counts as luck.",
      ),
  );
}
