/** The first screen: the ways to start a game, the saved games, and a hand to try. */

import { dayOf } from "./game/today.js";
import { deleteGame, savedGames } from "./store/games.js";
import { handPanel } from "./try/hand.js";
import { button } from "./ui/controls.js";
import { die } from "./ui/dice.js";
import { h } from "./ui/dom.js";
import { redraw } from "./ui/shell.js";
import { counted, listed } from "./ui/words.js";

/** @import { SavedGame } from "./store/games.js" */

const LATEST_SHOWN = 3;
const STARTS = [
  ["#score", "Keep score", "You throw real dice. The card does the sums."],
  ["#new", "Play on screen", "Alone, passing the phone, or against bots."],
  ["#today", "Today’s dice", "One game a day, the same for everyone."],
];

/** @returns {import("./ui/shell.js").Screen} */
export function homeScreen() {
  const hand = handPanel();
  const view = () => {
    const games = savedGames();
    const open = games.filter((saved) => !saved.finished);
    const finished = games.filter((saved) => saved.finished);
    return h(
      "div.home",
      {},
      h(
        "div.stack",
        {},
        h(
          "div.intro",
          {},
          h("h1", {}, "The score pad that knows the best move"),
          h(
            "p.soft",
            {},
            "Yahtzee, Yatzy and their cousins, with hints as you play and a review at the end.",
          ),
        ),
        gameList("Carry on", open),
        h("div.starts", {}, STARTS.map(startLink)),
        gameList("Finished", finished),
      ),
      h(
        "div.stack",
        {},
        hand.view(),
        h("a.more", { href: "#try" }, "Try a roll file, or Bunko-Poker"),
      ),
    );
  };
  return { title: "", view, onKey: hand.onKey };
}

/**
 * @param {string[]} start
 * @param {number} index
 */
function startLink([href, name, about], index) {
  const text = h("span", {}, h("strong", {}, name), h("span.soft", {}, about));
  return h("a.panel.start", { href }, die(index + 1), text);
}

/**
 * @param {string} heading
 * @param {SavedGame[]} games
 */
function gameList(heading, games) {
  if (!games.length) return null;
  const rows = games.map(gameRow);
  const older = rows.splice(LATEST_SHOWN);
  return h(
    "section",
    {},
    h("h2.label", {}, heading),
    h(
      "div.panel.saved",
      {},
      h("ul", {}, rows),
      older.length > 0 &&
        h("details", {}, h("summary", {}, counted(older.length, "older game")), h("ul", {}, older)),
    ),
  );
}

/** @param {SavedGame} saved */
function gameRow({ id, game, saved, totals }) {
  const day = dayOf(game);
  const name = day ? `Dice of ${day}` : listed(game.players.map((player) => player.name));
  const when = new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const scores = Array.isArray(totals) && totals.join(" · ");
  const remove = () => {
    if (confirm(`Delete this game for good?\n${name}, ${when}`)) deleteGame(id);
    redraw();
  };
  return h(
    "li",
    { key: id },
    h(
      "a",
      { href: `#game/${id}` },
      h("span.row", {}, h("strong.clip", {}, name), h("span.scores.clip", {}, scores)),
      h("span.soft", {}, `${game.seed ? "On screen" : "Real dice"} · ${when}`),
    ),
    button(".icon", remove, { "aria-label": `Delete the game: ${name}` }, "×"),
  );
}
