/** The players: their badges, the win bar, and their latest turns. */

import { throwsRow } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { boxName, percent } from "../ui/words.js";

/** @import { Seat } from "contract" */
/** @import { Layout, Turn } from "../store/format.js" */

// About as many letters as fit across the win bar of a phone.
const LETTERS_IN_BAR = 40;

/**
 * The mark that goes with a player's colour: an initial, or the seat's number if two share one.
 * @param {Seat[]} players
 * @param {number} player
 */
export function initial(players, player) {
  const initials = players.map(({ name }) => [...name.toUpperCase()][0]);
  return new Set(initials).size === initials.length ? initials[player] : String(player + 1);
}

/**
 * @param {Seat[]} players
 * @param {number} player
 */
export function badge(players, player) {
  return h(`span.badge.p${player}`, { "aria-hidden": true }, initial(players, player));
}

/**
 * Each player's probability of winning, as a share of one bar.
 * @param {Seat[]} players
 * @param {number[] | undefined} wins absent until they are known
 * @param {string | undefined} excuse why they are not
 */
export function winBar(players, wins, excuse) {
  if (!wins || excuse) return h("p.win-bar.clip", { role: "status" }, excuse);
  let start = 0;
  const shares = wins.map((win, player) => {
    const props = { x: `${100 * start}%`, width: `${100 * win}%`, class: `p${player}` };
    const mark = initial(players, player);
    const named = `${players[player].name} · ${percent(win)}`;
    const labels = [`${named} to win`, named, `${mark} · ${percent(win)}`, mark];
    const label = labels.find((text) => text.length < win * LETTERS_IN_BAR);
    start += win;
    return h(
      "svg",
      props,
      h("rect", { width: "100%", height: "100%" }),
      label && h("text", { x: "50%", y: "50%" }, label),
    );
  });
  const spoken = wins.map((win, player) => `${players[player].name} ${percent(win)}`);
  const props = { role: "img", "aria-label": `Probability of winning: ${spoken.join(", ")}` };
  return h("div.win-bar", {}, h("svg", props, shares));
}

/**
 * Each player's last turn, the latest first.
 * @param {Turn[][]} turns
 * @param {Layout} layout
 */
function lastRound(turns, layout) {
  return turns
    .flatMap((own, player) =>
      own.slice(-1).map(({ box, points = "dice", throws }) => {
        return {
          player,
          throws,
          written: `${points} in ${boxName(layout, box)}`,
          round: own.length,
        };
      }),
    )
    .sort((one, other) => other.round - one.round || other.player - one.player);
}

/**
 * What was written last, in one line. A phone has moved on to the next player's card by then.
 * @type {(players: Seat[], turns: Turn[][], layout: Layout) => import("../ui/dom.js").View}
 */
export function lastBox(players, turns, layout) {
  const last = lastRound(turns, layout).at(0);
  if (!last) return null;
  const name = players.length > 1 ? players[last.player].name : "You";
  return h("p.last-box", {}, h("span.clip", {}, name), h("span", {}, ` wrote ${last.written}.`));
}

/**
 * The turns of the last round, with every throw that is known.
 * @type {(players: Seat[], turns: Turn[][], layout: Layout) => import("../ui/dom.js").View}
 */
export function latestTurns(players, turns, layout) {
  const rows = lastRound(turns, layout).map(({ player, throws, written }) => {
    const name = h("span.clip", {}, players[player].name);
    const heading = h("div.row", {}, badge(players, player), name, h("strong", {}, written));
    return h("li", {}, heading, throws && throwsRow(throws));
  });
  return rows.length > 0 && h("ul.latest", { "aria-label": "Latest turns", tabindex: 0 }, rows);
}
