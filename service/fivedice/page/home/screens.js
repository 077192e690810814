/** The first screen, and the screen of past games. */

import { loadFile, saveFile } from "../store/file.js";
import { savedGames } from "../store/games.js";
import { keeping } from "../store/keeping.js";
import { handPanel } from "../try/hand.js";
import { button, fileButton } from "../ui/controls.js";
import { die } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";
import { gameList } from "./list.js";
import { standingsTable } from "./standings.js";
import { isCounted, summariesOf } from "./summaries.js";

/** @import { Screen } from "../ui/shell.js" */

const LATEST_SHOWN = 3;
const STARTS = [
  ["#score", "Keep score", "You throw real dice. The sheet does the sums."],
  ["#new", "Play on screen", "Alone, passing the phone, or against bots."],
  ["#today", "Today’s dice", "One game a day, the same for everyone."],
  ["#past", "Past games", "Who wins most, and every sheet so far."],
];
const ABOUT = "Yahtzee, Kniffel, Yatzy and their cousins, with hints and a review at the end.";

/** @returns {Screen} */
export function homeScreen() {
  const hand = handPanel();
  const view = () => {
    const games = summariesOf(savedGames());
    const open = games.filter(({ finished }) => !finished);
    const older = open.splice(LATEST_SHOWN);
    return h(
      "div.home",
      {},
      h(
        "div.stack",
        {},
        intro("The score pad that knows the best move", ABOUT),
        gameList("Carry on", open),
        older.length > 0 && h("a.more", { href: "#past" }, `${older.length} more to finish`),
        h("div.starts", {}, STARTS.map(startLink)),
        games.length > 0 && keeping.isAtRisk && riskPanel(),
      ),
      h(
        "div.stack",
        {},
        hand.view(),
        h("a.more", { href: "#try" }, "Try a roll file, or Bunko-Poker"),
      ),
    );
  };
  return { title: "", view };
}

/** @returns {Screen} */
export function pastScreen() {
  const table = standingsTable();
  let outcome = "";
  const load = async (/** @type {File} */ file) => {
    outcome = await loadFile(file);
    redraw();
  };
  const view = () => {
    const games = summariesOf(savedGames());
    const [finished, open] = [true, false].map((is) => games.filter((one) => one.finished === is));
    const about = games.length
      ? "They are only in this browser. One file holds them all."
      : "This browser has no games yet.";
    return h(
      "div.narrow.stack",
      {},
      intro("Past games", about),
      h(
        "div.buttons",
        {},
        button(".button", games.length > 0 && saveFile, {}, "Save to a file"),
        fileButton("Load a file", load),
      ),
      h("p.outcome", { role: "status" }, outcome),
      table.view(finished.filter(isCounted)),
      gameList("Not finished", open),
      gameList("Finished", finished),
    );
  };
  return { title: "Past games", view };
}

/** @type {(heading: string, about: string) => import("../ui/dom.js").Tag} */
const intro = (heading, about) =>
  h("div.intro", {}, h("h1", {}, heading), about && h("p.soft", {}, about));

/**
 * @param {string[]} start
 * @param {number} index
 */
function startLink([href, name, about], index) {
  const text = h("span", {}, h("strong", {}, name), h("span.soft", {}, about));
  return h("a.panel.start", { href }, die(index + 1), text);
}

function riskPanel() {
  const { install } = keeping;
  const how = install
    ? "Install this page, or save the games to a file."
    : "Save them to a file. Or choose Add to Home Screen in its menu, and load the file there.";
  return h(
    "section.panel.stack",
    {},
    h("h2", {}, "Keep your games"),
    h("p.soft", {}, `This browser may delete them, even after a week without a visit. ${how}`),
    h(
      "div.buttons",
      {},
      install && button(".button", install, {}, "Install"),
      button(".button", saveFile, {}, "Save to a file"),
    ),
  );
}
