/** The screen of one game: its sheet and tray while it is played, and then its review. */

import { reasonOf } from "../api.js";
import { reviewPanel } from "../review/review.js";
import { askLayout, rulesName } from "../rules/catalogue.js";
import { isOnlyInMemory, loadGame } from "../store/games.js";
import { button, deadEnd, notice, troubleView } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { askHint, askWins, excuse } from "./coach.js";
import { DealtDice } from "./dealt-dice.js";
import { Match } from "./match.js";
import { rename, toolbar } from "./menu.js";
import { badge, latestTurns, winBar } from "./players.js";
import { RealDice } from "./real-dice.js";
import { cardView, sheetView } from "./sheet.js";
import { isFinished, totalsOf } from "./sums.js";
import { dayOf } from "./today.js";
import { tray } from "./tray.js";

/** @import { Screen } from "../ui/shell.js" */
/** @import { Scores } from "./sheet.js" */
/** @import { Input } from "./tray.js" */

const MISSING = "This browser has no such game. To send a game to someone, use Share in its menu.";
const UNSAVED = "This browser will not store the game. Use Share in the menu, and keep the link.";

/**
 * @param {string} id
 * @returns {Screen}
 */
export function gameScreen(id) {
  /** @type {Input | undefined} */
  let input;
  /**
   * The win bar stays as it was until there is a newer one.
   * @type {number[] | undefined}
   */
  let wins;
  const review = reviewPanel();
  const reveal = revealer();
  const screen = { title: "", view, tools: () => input && toolbar(input, screen.title) };

  function view() {
    const record = loadGame(id);
    if (!record) {
      input = undefined;
      return deadEnd(MISSING);
    }
    const { game } = record;
    screen.title = dayOf(game) ? `Dice of ${dayOf(game)}` : rulesName(game);
    const {
      reply: layout,
      refusal,
      delay,
    } = record.layout ? { reply: record.layout } : askLayout(game);
    if (refusal) return deadEnd(`This service cannot play this game. ${reasonOf(refusal)}`);
    if (!layout)
      return h("div.narrow.stack", {}, h("h1", {}, screen.title), troubleView({ delay }));
    input ??= new (game.seed ? DealtDice : RealDice)(new Match(record, layout));
    const { match } = input;
    match.record = record;
    if (!record.layout) match.store();
    input.follow();
    const scores = {
      players: game.players,
      turns: input.turns,
      layout,
      input,
      rename: () => rename(match),
    };
    return [
      isOnlyInMemory(id) && notice(UNSAVED),
      isFinished(layout, input.turns) ? endView(input, scores) : playView(input, scores),
    ];
  }

  /** @type {(input: Input, scores: Scores) => import("../ui/dom.js").Tag} */
  function endView(input, scores) {
    const status =
      (input.moving || input.marked.length > 0) &&
      h("p.status", { role: "status" }, input.status?.());
    return review.view(input, [status, sheetView(scores)]);
  }

  /** @type {(input: Input, scores: Scores) => import("../ui/dom.js").Tag} */
  function playView(input, scores) {
    const { match, player } = input;
    const { players, turns, layout } = scores;
    const hint = match.shows("hints") ? askHint(input) : {};
    const best = hint.reply?.[0];
    const hinted = best?.action === "score" ? best.box : undefined;
    const bar = players.length > 1 && match.shows("winBar") && askWins(input);
    wins = bar ? (bar.reply ?? wins) : undefined;
    const shown = { ...scores, current: player, hinted };
    const hasTray = match.shows("dice") && !input.moving;
    reveal(`${player} ${hinted} ${hasTray}`);
    return h(
      "div.game",
      { class: hasTray && "with-tray" },
      h(
        "div.board",
        {},
        bar && winBar(players, wins, excuse("win bar", bar)),
        sheetView(shown),
        cardView(shown, player),
        switcher(input, hasTray),
      ),
      h("div.side", {}, tray(input, hint), latestTurns(players, turns, layout)),
    );
  }

  return screen;
}

/**
 * The line under the scores. On a phone, its button swaps the sheet for the tray and back.
 * @param {Input} input
 * @param {boolean} hasTray
 */
function switcher(input, hasTray) {
  const { match, player, turns } = input;
  const { players, seed } = match.game;
  const totals = turns.map((own, seat) =>
    h(
      "span",
      {},
      badge(players, seat),
      h("span.unseen", {}, players[seat].name),
      totalsOf(match.layout, own).total,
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
    h("div.totals", { class: totals.length > 4 && "many" }, totals),
    h("div.status", { role: "status" }, whose, h("p", {}, input.status?.())),
    button(".button", () => match.flip("dice"), {}, hasTray ? "Sheet" : toDice),
  );
}

/** Scrolls the player to move and the hinted box into view, whenever either changes. */
function revealer() {
  let last = "";
  return (/** @type {string} */ key) => {
    if (key === last) return;
    last = key;
    queueMicrotask(() => {
      for (const element of document.querySelectorAll("th.current, .box.hinted")) {
        element.scrollIntoView({ block: "nearest", inline: "nearest" });
      }
    });
  };
}
