/** The screen of one game: its sheet and tray while it is played, and then its review. */

import { reasonOf } from "../api.js";
import { reviewPanel } from "../review/review.js";
import { askLayout, rulesName } from "../rules/catalogue.js";
import { isOnlyInMemory, loadGame } from "../store/games.js";
import { deadEnd, notice, troubleView } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { cardView } from "./card.js";
import { askHint, askWins, excuse, noteHint } from "./coach.js";
import { DealtDice } from "./dealt-dice.js";
import { Match } from "./match.js";
import { rename, toolbar } from "./menu.js";
import { latestTurns, winBar } from "./players.js";
import { RealDice } from "./real-dice.js";
import { sheetView } from "./sheet.js";
import { isFinished } from "./sums.js";
import { PlayerTabs, switcher } from "./switcher.js";
import { dayOf } from "./today.js";
import { tray } from "./tray.js";

/** @import { Screen } from "../ui/shell.js" */
/** @import { Scores } from "./sheet.js" */
/** @import { Input } from "./tray.js" */

const MISSING = "This browser has no such game. To send a game to someone, use Share in its menu.";
const UNSAVED = "This browser will not store the game. Use Share in the menu, and keep the link.";

/**
 * @param {string} key
 * @returns {Screen}
 */
export function gameScreen(key) {
  /** @type {Input | undefined} */
  let input;
  /**
   * The win bar stays as it was until there is a newer one.
   * @type {number[] | undefined}
   */
  let wins;
  const review = reviewPanel();
  const tabs = new PlayerTabs();
  const screen = { title: "", view, tools: () => input && toolbar(input, screen.title) };

  function view() {
    const record = loadGame(key);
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
    tabs.follow(input);
    const scores = {
      players: game.players,
      turns: input.turns,
      layout,
      input,
      viewed: tabs.viewed,
      rename: () => rename(match),
    };
    // A bot's last turn is shown like any other before the review takes its place.
    const isOver = isFinished(layout, input.turns) && !input.recap?.();
    return [
      isOnlyInMemory(key) && notice(UNSAVED),
      isOver ? endView(input, scores) : playView(input, scores),
    ];
  }

  /** @type {(input: Input, scores: Scores) => import("../ui/dom.js").Tag} */
  function endView(input, scores) {
    const status =
      (input.moving || input.marked.length > 0) &&
      h("p.status", { role: "status" }, input.status?.());
    return review.view(input, [
      status,
      scores.layout.columns && tabs.view(input),
      sheetView(scores),
    ]);
  }

  /** @type {(input: Input, scores: Scores) => import("../ui/dom.js").Tag} */
  function playView(input, scores) {
    const { match, player } = input;
    const { players, turns, layout } = scores;
    const hint = match.shows("hints") ? askHint(input) : {};
    const best = hint.reply?.[0];
    if (best) noteHint(input, best);
    const hinted = best?.action === "score" ? best.box : undefined;
    const bar = players.length > 1 && match.shows("winBar") && askWins(input);
    wins = bar ? (bar.reply ?? wins) : undefined;
    const shown = { ...scores, current: player, hinted };
    const hasTray = match.shows("dice") && !input.moving;
    return h(
      "div.game",
      { class: `${hasTray ? "with-tray" : ""} ${layout.columns ? "with-columns" : ""}` },
      h(
        "div.board",
        {},
        bar && winBar(players, wins, excuse("win bar", bar)),
        sheetView(shown),
        !layout.columns && cardView(shown, player),
        switcher(input, hasTray, tabs),
      ),
      h("div.side", {}, tray(input, hint), latestTurns(players, turns, layout)),
    );
  }

  return screen;
}
