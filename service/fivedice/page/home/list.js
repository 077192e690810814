/** A list of saved games. */

import { roundOf } from "../game/sums.js";
import { dayOf } from "../game/today.js";
import { rulesName } from "../rules/catalogue.js";
import { deleteGame, rematch } from "../store/games.js";
import { button, icon } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { closeDialog, openDialog } from "../ui/shell.js";
import { listed } from "../ui/words.js";

/** @import { SavedGame } from "../store/format.js" */

/**
 * @param {string} heading
 * @param {SavedGame[]} games
 */
export function gameList(heading, games) {
  if (!games.length) return null;
  return h("section", {}, h("h2.label", {}, heading), h("ul.panel.saved", {}, games.map(gameRow)));
}

/** @param {SavedGame} saved */
function nameOf({ game }) {
  const day = dayOf(game);
  return day ? `Dice of ${day}` : listed(game.players.map((player) => player.name));
}

/**
 * Enough about a game to tell it from any other.
 * @param {SavedGame} record
 */
export function gameSummary(record) {
  const { game, saved, totals, finished, from } = record;
  const when = new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const dice = game.seed ? "On screen" : "Real dice";
  const facts = [rulesName(game), finished ? "Finished" : `Round ${roundOf(game)}`, dice];
  const scores = h("span.scores.clip", {}, totals?.join(" · "));
  return h(
    "span.summary",
    {},
    h("span.row", {}, h("strong.clip", {}, nameOf(record)), scores),
    h("span.soft", {}, facts.join(" · ")),
    h("span.soft", {}, from ? `From a link · ${when}` : when),
  );
}

/** @param {SavedGame} saved */
function gameRow(saved) {
  const name = nameOf(saved);
  const again = { "aria-label": `Rematch: ${name}`, title: "Rematch" };
  const remove = { "aria-label": `Delete the game: ${name}`, title: "Delete" };
  return h(
    "li",
    { key: saved.id },
    h("a", { href: `#game/${saved.id}` }, gameSummary(saved)),
    saved.finished && button(".icon", () => rematch(saved), again, icon("again")),
    button(".icon", () => askToDelete(saved), remove, icon("close")),
  );
}

/** @param {SavedGame} saved */
function askToDelete(saved) {
  const remove = () => {
    deleteGame(saved.id);
    closeDialog();
  };
  const keep = button(".button", closeDialog, { autofocus: true }, "Keep it");
  const choices = h("div.buttons", {}, keep, button(".button.danger", remove, {}, "Delete"));
  openDialog({ title: "Delete this game for good?", view: () => [gameSummary(saved), choices] });
}
