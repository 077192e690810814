/** Luck beside mistakes, for each player. */

import { badge } from "../game/players.js";
import { h } from "../ui/dom.js";
import { signed } from "../ui/words.js";
import { chartPanel } from "./chart.js";
import { isMistake } from "./decisions.js";

const UNKNOWN =
  "Unknown is what happened in turns whose throws were not entered, where luck cannot be told " +
  "from skill. With final dice, only the choice of box is judged. With points alone, nothing is.";

/** @param {import("../store/format.js").Turn} turn */
const isWhole = ({ throws, final }) => throws && !final;

/**
 * @param {import("../game/match.js").Match} match
 * @param {import("contract").Review} review
 */
export function luckAndMistakes({ game }, { players }) {
  const scale = Math.max(
    10,
    ...players.flatMap(({ luck, unknown, loss }) => [Math.abs(luck), Math.abs(unknown), loss]),
  );
  /** @type {(name: string, points: number, kind?: string) => import("../ui/dom.js").Tag} */
  const bar = (name, points, kind = points < 0 ? "down" : "up") => {
    const width = (50 * Math.abs(points)) / scale;
    const shape = { x: `${points < 0 ? 50 - width : 50}%`, width: `${width}%`, y: 2, height: 12 };
    return h(
      "div.measure",
      {},
      h("span.soft", {}, name),
      h(
        "svg",
        { "aria-hidden": true },
        h(`rect.${kind}`, { ...shape, rx: 2 }),
        h("line.grid", { x1: "50%", x2: "50%", y2: "100%" }),
      ),
      h("strong", {}, signed(points)),
    );
  };
  let hasTactics = false;
  const rows = players.map(({ luck, unknown, loss, decisions }, player) => {
    const turns = game.turns[player];
    // Playing for the win gives up some points on purpose, and that is no mistake.
    const tactics = decisions
      .filter((decision) => !isMistake(game, player, decision))
      .reduce((sum, { played, best }) => sum + Math.min(played.loss, best.loss), 0);
    const mistakes = loss - tactics;
    hasTactics ||= tactics >= 0.05;
    return h(
      "li",
      {},
      h("div.row", {}, badge(game.players, player), h("span.clip", {}, game.players[player].name)),
      turns.some(isWhole) && bar("Luck", luck),
      decisions.length > 0 && bar("Mistakes", -mistakes),
      tactics >= 0.05 && bar("Tactics", -tactics),
      !turns.every(isWhole) && bar("Unknown", unknown, "bar"),
    );
  });
  const start = players[0].expected_start.toFixed(1);
  return chartPanel(
    "Luck and mistakes",
    `Points won and lost, from the ${start} that perfect play expects.`,
    h("ul.lines.roomy", {}, rows),
    hasTactics && h("p.note", {}, "Tactics are points given up to make a win more likely."),
    !game.turns.flat().every(isWhole) && h("p.note", {}, UNKNOWN),
  );
}
