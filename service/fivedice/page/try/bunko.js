/** Play a game of Bunko-Poker from a seed. */

import { ask } from "../api.js";
import { troubleView } from "../ui/controls.js";
import { diceRow } from "../ui/dice.js";
import { fieldOf, h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";
import { counted } from "../ui/words.js";
import { curlCommand, VERBATIM } from "./call.js";

/** @import { BunkoGame, BunkoThrow } from "contract" */

export function bunkoPanel() {
  let seed = "lucky";
  const oninput = (/** @type {Event} */ event) => {
    seed = fieldOf(event).value;
    redraw();
  };

  function view() {
    // Without a seed, the service draws one.
    const call = ask("/v1/bunko/games", { seed: seed || undefined });
    return h(
      "section.panel.stack",
      {},
      h(
        "div",
        {},
        h("h2", {}, "Play Bunko-Poker"),
        h("p.soft", {}, "Any text is a seed, and the same seed always plays the same game."),
      ),
      h(
        "div.row.seed",
        {},
        "Seed",
        h("input", { type: "text", "aria-label": "Seed", ...VERBATIM, value: seed, oninput }),
      ),
      call.reply && gameView(call.reply),
      troubleView(call),
      curlCommand("/v1/bunko/games", "-d", JSON.stringify({ seed: seed || call.reply?.seed })),
    );
  }

  return { view };
}

/** @param {BunkoGame} game */
function gameView({ throws, total }) {
  const headings = ["Target", "Dice", "Points"].map((text) => h("th", { scope: "col" }, text));
  return h(
    "div.felt",
    {},
    h(
      "div.throws",
      { tabindex: 0, role: "region", "aria-label": "The throws" },
      h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, throws.map(throwRow))),
    ),
    h("output.verdict", {}, `${counted(total, "point")} in ${counted(throws.length, "throw")}`),
  );
}

/** @param {BunkoThrow} thrown */
function throwRow({ target, dice, name, matches, points }) {
  const hits = dice.filter((face) => face === target);
  return h(
    "tr",
    {},
    h("td", {}, target),
    h("td", {}, h("div.row", {}, diceRow(dice, hits), h("small", {}, matches ? name : "Miss"))),
    h("td", {}, points),
  );
}
