/** The players: their badges, their totals, the win bar, and their latest turns. */

import { button } from "../ui/controls.js";
import { diceRow } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { boxName, percent } from "../ui/words.js";

/** @import { GameState } from "contract" */

// About as many letters as fit across the win bar, at the least width of each layout.
const LETTERS_IN_BAR = { narrow: 40, wide: 72 };

/**
 * The mark that goes with a player's colour: an initial, or the seat's number if two share one.
 * @param {GameState} state
 * @param {number} player
 */
export function initial(state, player) {
  const initials = state.players.map(({ name }) => [...name.toUpperCase()][0]);
  return new Set(initials).size === initials.length ? initials[player] : String(player + 1);
}

/**
 * @param {GameState} state
 * @param {number} player
 */
export function badge(state, player) {
  return h(`span.badge.p${player}`, { "aria-hidden": true }, initial(state, player));
}

/**
 * One button for each player, which shows that player's card.
 * @param {GameState} state
 * @param {number} viewed
 * @param {(player: number) => void} view
 */
export function playerTabs(state, viewed, view) {
  const tabs = state.players.map(({ name, totals }, player) =>
    button(
      ".tab",
      () => view(player),
      { "aria-pressed": player === viewed, title: name },
      badge(state, player),
      h("span.clip", {}, name),
      h("strong", {}, totals.total),
    ),
  );
  const props = { role: "group", "aria-label": "Whose card to show" };
  return h("div.tabs", { ...props, class: tabs.length > 2 && "many" }, tabs);
}

/**
 * Each player's probability of winning, as a share of one bar.
 * @param {GameState} state
 * @param {number[] | undefined} wins absent until they are known
 * @param {boolean} isWide
 */
export function winBar(state, wins, isWide) {
  if (!wins) return h("div.win-bar");
  const letters = isWide ? LETTERS_IN_BAR.wide : LETTERS_IN_BAR.narrow;
  let start = 0;
  const shares = wins.map((win, player) => {
    const props = { x: `${100 * start}%`, width: `${100 * win}%`, class: `p${player}` };
    const mark = initial(state, player);
    const named = `${state.players[player].name} · ${percent(win)}`;
    const labels = [`${named} to win`, named, `${mark} · ${percent(win)}`, mark];
    const label = labels.find((text) => text.length < win * letters);
    start += win;
    return h(
      "svg",
      props,
      h("rect", { width: "100%", height: "100%" }),
      label && h("text", { x: "50%", y: "50%" }, label),
    );
  });
  const spoken = wins.map((win, player) => `${state.players[player].name} ${percent(win)}`);
  const props = { role: "img", "aria-label": `Probability of winning: ${spoken.join(", ")}` };
  return h("div.win-bar", {}, h("svg", props, shares));
}

/**
 * The turns of the last round, the latest first.
 * @param {GameState} state
 */
function lastRound(state) {
  return state.players
    .flatMap(({ turns, name, card }, player) =>
      turns.slice(-1).map((turn) => {
        const written = `${card.boxes?.[turn.box]} in ${boxName(state, turn.box)}`;
        return { turn, player, name, written, round: turns.length };
      }),
    )
    .sort((one, other) => other.round - one.round || other.player - one.player);
}

/**
 * What was written last, in one line. A phone has moved on to the next player's card by then.
 * @param {GameState} state
 */
export function lastBox(state) {
  const last = lastRound(state).at(0);
  if (!last) return null;
  const name = state.players.length > 1 ? last.name : "You";
  return h("p.last-box", {}, h("span.clip", {}, name), h("span", {}, ` wrote ${last.written}.`));
}

/**
 * The turns of the last round, with every throw that is known.
 * @param {GameState} state
 */
export function latestTurns(state) {
  const played = lastRound(state);
  if (!played.length) return null;
  const rows = played.map(({ turn, player, name, written }) => {
    const throws = turn.throws ?? [{ dice: turn.dice ?? [] }];
    return h(
      "li",
      {},
      h("div.row", {}, badge(state, player), h("span.clip", {}, name), h("strong", {}, written)),
      h(
        "div.throws-row",
        {},
        throws.map(({ dice, keep }) => diceRow(dice, keep)),
      ),
    );
  });
  return h("section.latest", {}, h("h2.label", {}, "Latest turns"), h("ul.panel", {}, rows));
}
