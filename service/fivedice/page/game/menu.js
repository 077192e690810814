/** The header of a game, and the dialogs that it opens. */

import { isSolvable, NOT_SOLVABLE } from "../rules/columns.js";
import { rulesInForce } from "../rules/words.js";
import { rematch } from "../store/games.js";
import { button, icon, nameField, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { closeDialog, openDialog } from "../ui/shell.js";
import { latestTurns } from "./players.js";
import { share } from "./sharing.js";
import { isFinished, roundOf } from "./sums.js";

/** @import { Match } from "./match.js" */

/**
 * @param {import("./tray.js").Input} input
 * @param {string} title
 */
export function toolbar({ match, turns }, title) {
  const { game, layout } = match;
  const isOver = isFinished(layout, turns);
  const rounds = layout.boxes.length;
  const round = isOver ? "Finished" : `Round ${Math.min(roundOf({ turns }), rounds)} of ${rounds}`;
  /** @type {(way: "undo" | "redo", label: string) => import("../ui/dom.js").View} */
  const travel = (way, label) => {
    const props = {
      "aria-label": label,
      title: label,
      "aria-keyshortcuts": label[0],
      "data-repeats": way,
    };
    // The review of dealt dice has shown the best last move.
    return button(".icon", !(isOver && game.seed) && match.travel(way), props, icon(way));
  };
  const caption = [h("strong.clip", {}, title), h("span", {}, round)];
  return h(
    "div.tools",
    {},
    h(
      "h1",
      {},
      button(".caption", () => showRules(match, title), {}, caption),
    ),
    travel("undo", "Undo"),
    travel("redo", "Redo"),
    button(
      ".icon",
      () => showMenu(match, title),
      { "aria-label": "Menu", title: "Menu" },
      icon("menu"),
    ),
  );
}

/** @type {(match: Match, title: string) => void} */
function showRules(match, title) {
  openDialog({ title, view: () => rulesInForce(match.game, match.layout) });
}

/** @type {(match: Match, title: string) => void} */
function showMenu(match, title) {
  const { players } = match.game;
  const printSheet = () => {
    closeDialog();
    print();
  };
  const latest = () =>
    latestTurns(players, match.game.turns, match.layout) ||
    h("p.soft", {}, "Nothing is written yet.");
  /** @type {[string, () => void][]} */
  const actions = [
    ["Names", () => rename(match)],
    ["Rules", () => showRules(match, title)],
    ["Latest turns", () => openDialog({ title: "Latest turns", view: latest })],
    ["Share", () => share(match)],
    ["Print", printSheet],
    ["Rematch", () => rematch(match.record)],
  ];
  const view = () => [
    !isSolvable(match.layout)
      ? h("p.note", {}, NOT_SOLVABLE)
      : h(
          "div",
          {},
          toggle("Hints", match.shows("hints"), () => match.flip("hints")),
          players.length > 1 &&
            toggle("Win bar", match.shows("winBar"), () => match.flip("winBar")),
        ),
    h(
      "div.buttons",
      {},
      actions.map(([label, action]) => button(".button", action, {}, label)),
    ),
  ];
  openDialog({ title: "This game", view });
}

/**
 * Each letter is saved as it is typed. A name that is left empty stays as it was.
 * @param {Match} match
 */
export function rename(match) {
  const before = match.game.players.map(({ name }) => name);
  const typed = [...before];
  const field = (/** @type {string} */ text, /** @type {number} */ seat) =>
    nameField(seat, text, before[seat], (name) => {
      typed[seat] = name;
      match.adjust(({ players }) =>
        Object.assign(players[seat], { name: name.trim() || before[seat] }),
      );
    });
  const done = button(".button.primary", closeDialog, { id: "after-names" }, "Done");
  openDialog({ title: "Names", view: () => [h("div.seats", {}, typed.map(field)), done] });
}
