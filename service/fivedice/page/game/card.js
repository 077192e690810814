/** The scorecard: one player's in two columns, or everyone's side by side. */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { badge } from "./players.js";

/** @import { Box, GameState, Option, PlayerState } from "contract" */

/**
 * What the player to move may write.
 * @typedef {object} Offer
 * @property {number} player
 * @property {Option[]} options
 * @property {string | undefined} hinted the box that the hint names
 * @property {(box: string) => (() => void) | false} write
 */

/** @type {(state: GameState, section: string) => Box[]} */
const boxesOf = (state, section) => state.boxes.filter((box) => box.section === section);

/**
 * One box of one card, as a button that is enabled while the box may be written.
 * @param {GameState} state
 * @param {number} player
 * @param {Box} box
 * @param {Offer | undefined} offer
 * @param {boolean} isNamed whether the button shows the box's name
 */
function boxButton(state, player, box, offer, isNamed) {
  const score = state.players[player].card.boxes?.[box.id];
  const options = offer?.player === player ? offer.options : [];
  const option = options.find((candidate) => candidate.box === box.id);
  const name = isNamed && h("span.name", {}, box.name);
  if (!offer || !option) {
    const isLatest = state.players[player].turns.at(-1)?.box === box.id;
    const value = score ?? h("span.unseen", {}, "open");
    const props = { class: score !== undefined && (isLatest ? "filled latest" : "filled") };
    return h("div.box", props, name, h("span.score", {}, value));
  }
  const bonus = option.upper_bonus + option.yahtzee_bonus;
  const isHinted = offer.hinted === box.id;
  // The label holds the visible text unbroken, so that voice control finds the box by it.
  const points = bonus ? `${option.points} +${bonus} bonus` : counted(option.points, "point");
  const label = `Write in ${box.name}: ${points}${isHinted ? ", hint" : ""}`;
  return button(
    option.points ? ".box.offered" : ".box.offered.zero",
    offer.write(box.id),
    { "aria-label": label, class: isHinted && "hinted" },
    name,
    " ",
    h("span.score", {}, option.points, bonus > 0 && h("small", {}, ` +${bonus}`)),
  );
}

/**
 * How far off the upper bonus is, or its next step.
 * @param {PlayerState} player
 * @param {boolean} isOver
 */
function bonusProgress({ next_bonus: next, totals }, isOver) {
  if (next?.reachable) return `${next.missing} more for ${next.points}`;
  if (isOver) return undefined;
  return totals.upper_bonus ? "earned" : "out of reach";
}

/**
 * @param {GameState} state
 * @param {number} player
 * @param {Offer} [offer]
 */
export function singleCard(state, player, offer) {
  const own = state.players[player];
  const { totals } = own;
  const boxes = (/** @type {string} */ section) =>
    boxesOf(state, section).map((box) => boxButton(state, player, box, offer, true));
  /** @type {(name: string, points: number, note?: string) => import("../ui/dom.js").Tag} */
  const sum = (name, points, note) =>
    h(
      "div.box.sum",
      {},
      h("span.name", {}, name, note && h("small", {}, note)),
      h("span.score", {}, points || (state.finished && 0)),
    );
  return h(
    "section.panel.card",
    { "aria-label": `${own.name}’s card` },
    h(
      "div.column",
      {},
      boxes("upper"),
      state.upper_bonus && sum("Bonus", totals.upper_bonus, bonusProgress(own, state.finished)),
    ),
    h(
      "div.column",
      {},
      boxes("lower"),
      totals.yahtzee_bonus > 0 && sum("Extra bonus", totals.yahtzee_bonus),
    ),
    h(
      "div.totals",
      {},
      h("span.soft", {}, `Upper ${totals.upper} · Lower ${totals.lower}`),
      h("strong", {}, `Total ${totals.total}`),
    ),
  );
}

/**
 * @param {GameState} state
 * @param {Offer} [offer]
 */
export function sharedCard(state, offer) {
  const { players } = state;
  const classOf = (/** @type {number} */ player) => player === offer?.player && "current";
  /**
   * @param {string} selector
   * @param {string} name
   * @param {(own: PlayerState, player: number) => import("../ui/dom.js").View} cell
   */
  const row = (selector, name, cell) =>
    h(
      selector,
      {},
      h("th", { scope: "row" }, name),
      players.map((own, player) => h("td", { class: classOf(player) }, cell(own, player))),
    );
  const boxRows = (/** @type {string} */ section) =>
    boxesOf(state, section).map((box) =>
      row("tr", box.name, (_, player) => boxButton(state, player, box, offer, false)),
    );
  const names = players.map(({ name }, player) => {
    const props = { scope: "col", title: name, class: classOf(player) };
    return h("th", props, badge(state, player), h("span.clip", {}, name));
  });
  const table = h(
    "table.sheet",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, h("span.unseen", {}, "Box")), names)),
    h(
      "tbody",
      {},
      boxRows("upper"),
      row("tr.sum", "Upper total", ({ totals }) => totals.upper),
      state.upper_bonus &&
        row("tr.sum", "Bonus", (own) => [
          own.totals.upper_bonus || (state.finished && 0),
          h("small", {}, bonusProgress(own, state.finished)),
        ]),
      boxRows("lower"),
      players.some(({ totals }) => totals.yahtzee_bonus) &&
        row("tr.sum", "Extra bonus", ({ totals }) => totals.yahtzee_bonus || null),
      row("tr.total", "Total", ({ totals }) => totals.total),
    ),
  );
  return h("section.panel.scrolls", { "aria-label": "The scorecard", tabindex: 0 }, table);
}
