/** What chooses which scores are in view: the players' tabs, and the line under the sheet. */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";
import { badge } from "./players.js";
import { totalOf } from "./sums.js";

/** @import { Input } from "./tray.js" */

/** Whose scores are in view. That is the player to move, until a tap on a tab chooses another. */
export class PlayerTabs {
  viewed = 0;
  #moment = "";

  /**
   * It scrolls only for what a person did, and never for a late reply, which would move a cell
   * from under a finger.
   * @param {Input} input
   */
  follow({ player, hand, match }) {
    const moment = `${player} ${Boolean(match.game.deal?.isThrown ?? hand)} ${match.shows("dice")}`;
    if (moment !== this.#moment) this.#show(player);
    this.#moment = moment;
  }

  /** @param {number} player */
  #show(player) {
    this.viewed = player;
    queueMicrotask(() => {
      const options = /** @type {const} */ ({ block: "nearest", inline: "nearest" });
      document.querySelector("th.current, .game .viewed thead")?.scrollIntoView(options);
      document.querySelector('.game .tab[aria-pressed="true"]')?.scrollIntoView(options);
    });
  }

  /** @param {Input} input */
  view({ match: { game, layout }, turns }) {
    const tabs = game.players.map(({ name }, player) => {
      const total = totalOf(layout, turns[player]);
      const choose = () => {
        this.#show(player);
        redraw();
      };
      const props = { "aria-pressed": player === this.viewed };
      return button(
        ".tab",
        choose,
        props,
        badge(game.players, player),
        h("span.clip", {}, name),
        " ",
        h("strong", {}, total),
      );
    });
    const props = { role: "group", "aria-label": "Players", class: tabs.length > 2 && "many" };
    return h("div.tabs", props, tabs);
  }
}

/**
 * The line under the scores. On a phone, its button swaps the sheet for the tray and back.
 * @param {Input} input
 * @param {boolean} hasTray
 * @param {PlayerTabs} tabs
 */
export function switcher(input, hasTray, tabs) {
  const { match, player, turns } = input;
  const { players, seed } = match.game;
  const totals = turns.map((own, seat) =>
    h(
      "span",
      {},
      badge(players, seat),
      h("span.unseen", {}, players[seat].name),
      totalOf(match.layout, own),
    ),
  );
  const whose = h(
    "strong.row",
    {},
    badge(players, player),
    h("span.clip", {}, players[player].name),
  );
  const toDice = seed || input.thrown.dice.some(Boolean) ? "Dice" : "Enter dice";
  return h(
    "div.switcher",
    {},
    match.layout.columns
      ? tabs.view(input)
      : h("div.totals", { class: totals.length > 4 && "many" }, totals),
    h("div.status", { role: "status" }, whose, h("p.clip", {}, input.status?.())),
    button(".button", () => match.flip("dice"), {}, hasTray ? "Sheet" : toDice),
  );
}
