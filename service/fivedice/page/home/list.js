/** A list of saved games. */

import { roundOf } from "../game/sums.js";
import { dayOf } from "../game/today.js";
import { rulesName } from "../rules/catalogue.js";
import { deleteGame, rematch } from "../store/games.js";
import { button, icon } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { closeDialog, openDialog } from "../ui/shell.js";
import { listed } from "../ui/words.js";
import { isCounted } from "./summaries.js";

/** @import { SavedGame } from "../store/format.js" */
/** @import { Summary } from "./summaries.js" */

/**
 * @param {string} heading
 * @param {Summary[]} games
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

/** @param {Summary} summary */
function versionOf(summary) {
  const { versions } = summary;
  if (versions.length < 2) return null;
  const number = `Version ${versions.length - versions.indexOf(summary)} of ${versions.length}`;
  const counted = isCounted(summary) ? "the one that counts" : "not counted";
  return h("span.version", {}, summary.finished ? `${number} · ${counted}` : number);
}

/**
 * Enough about a game to tell it from any other.
 * @param {Summary} summary
 */
function gameSummary(summary) {
  const { record, totals, finished } = summary;
  const { game, saved, received } = record;
  const when = new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const progress = finished ? "Finished" : totals ? `Round ${roundOf(game)}` : "Not scored yet";
  const facts = [rulesName(game), progress, game.seed ? "On screen" : "Real dice"];
  const scores = h("span.scores.clip", {}, totals?.join(" · "));
  return h(
    "span.summary",
    {},
    h("span.row", {}, h("strong.clip", {}, nameOf(record)), scores),
    h("span.soft", {}, facts.join(" · ")),
    h("span.soft", {}, received ? `From a ${received} · ${when}` : when),
    versionOf(summary),
  );
}

/** @param {Summary} summary */
function gameRow(summary) {
  const { record, finished } = summary;
  const name = nameOf(record);
  const again = { "aria-label": `Rematch: ${name}`, title: "Rematch" };
  const remove = { "aria-label": `Delete the game: ${name}`, title: "Delete" };
  return h(
    "li",
    { key: record.key },
    h("a", { href: `#game/${record.key}` }, gameSummary(summary)),
    finished && button(".icon", () => rematch(record), again, icon("again")),
    button(".icon", () => askToDelete(summary), remove, icon("close")),
  );
}

/** @param {Summary} summary */
function askToDelete(summary) {
  const remove = () => {
    deleteGame(summary.record.key);
    closeDialog();
  };
  const keep = button(".button", closeDialog, { autofocus: true }, "Keep it");
  const choices = h("div.buttons", {}, keep, button(".button.danger", remove, {}, "Delete"));
  const title = `Delete this ${summary.versions.length > 1 ? "version" : "game"} for good?`;
  openDialog({ title, view: () => [gameSummary(summary), choices] });
}
