/** The tray: whose turn it is, the dice, the hint, and the controls for throwing. */

import { isSolvable } from "../rules/columns.js";
import { button } from "../ui/controls.js";
import { die, slotsOf } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { excuse, hintView, showChoices } from "./coach.js";
import { badge, lastBox } from "./players.js";

/** @import { Option } from "contract" */
/** @import { Answer, Trouble } from "../api.js" */
/** @import { Throw, Turn } from "../store/format.js" */
/** @import { View } from "../ui/dom.js" */
/** @import { Choice } from "../ui/words.js" */
/** @import { Cell } from "./entries.js" */

/** @typedef {(() => unknown) | false} MaybeAction */
/**
 * How a game is played: with real dice, or with dealt ones.
 * @typedef {object} Input
 * @property {import("./match.js").Match} match
 * @property {() => void} follow asks the service about the game as it is, and keeps what it says
 * @property {Trouble | undefined} unchecked set until the service has answered that
 * @property {Turn[][]} turns those to show
 * @property {Cell[]} marked the cells that the referee refuses
 * @property {Cell} [moving]
 * @property {number} player whose dice are in the tray
 * @property {Throw} thrown
 * @property {{ dice: number[], rerolls_left: number } | undefined} hand once a person has all five
 * @property {Option[]} options what the hand scores in each legal box
 * @property {string} prompt what to do next with the dice
 * @property {(cell: Cell) => MaybeAction} tapCell
 * @property {(slot: number) => MaybeAction} tapDie
 * @property {string} [announced] the box that the player has named
 * @property {() => View} [recap] the throws of a bot's turn, once it is over
 * @property {() => View} [status] one line under the sheet
 * @property {() => View} [whose] takes the place of the player's name
 * @property {() => View} aside what stands beside that
 * @property {() => View} [extraTool] what stands beside the hint
 * @property {() => View} controls
 */

/**
 * @param {Input} input
 * @param {Answer<Choice[]>} hint
 */
export function tray(input, hint) {
  const { match, player, thrown } = input;
  const { players } = match.game;
  const name = (players.length > 1 && input.whose?.()) || h("h2.clip", {}, players[player].name);
  const spoken = thrown.dice.every(Boolean) && `Dice ${thrown.dice.join(" ")}. `;
  return h(
    "section.tray",
    { "aria-label": "This turn" },
    h("div.whose", {}, badge(players, player), name, input.aside()),
    h(
      "div.felt",
      {},
      h("div.dice", { "data-repeats": "dice" }, diceButtons(input, hint.reply?.[0])),
      h(
        "p.prompt",
        { role: "status" },
        h("span.unseen", {}, `${players[player].name}. `, spoken),
        input.prompt,
      ),
    ),
    h(
      "div.row.advice",
      {},
      h("div.hint", { role: "status" }, hintLine(input, hint)),
      hintButton(input, hint),
      input.extraTool?.(),
    ),
    input.controls(),
  );
}

/**
 * @param {Input} input
 * @param {Answer<Choice[]>} hint
 */
function hintLine(input, hint) {
  const { match, hand, turns, thrown } = input;
  const { game, layout } = match;
  if (hint.reply) return hintView(game, layout, hint.reply[0]);
  if (hand) return h("p.note", {}, excuse("hint", hint));
  return input.recap?.() || (!thrown.dice.some(Boolean) && lastBox(game.players, turns, layout));
}

/**
 * It is one button throughout, so that it keeps the focus while a hint is on its way.
 * @param {Input} input
 * @param {Answer<Choice[]>} hint
 */
function hintButton({ match, hand }, { reply }) {
  if (!hand || !isSolvable(match.layout)) return null;
  if (!match.shows("hints")) return button(".link", () => match.flip("hints"), {}, "Show hints");
  return button(".link", reply && (() => showChoices(match.layout, reply)), {}, "More");
}

/**
 * @param {Input} input
 * @param {Choice | undefined} best
 */
function diceButtons(input, best) {
  const { dice, held } = input.thrown;
  const { seed } = input.match.game;
  const marked = best?.action === "reroll" ? slotsOf(dice, best.keep, held) : [];
  return dice.map((face, slot) => {
    const isMarked = marked.includes(slot);
    const props = {
      "aria-label": `Die ${slot + 1}: ${face || "empty"}${isMarked ? ", hint: hold" : ""}`,
      "aria-pressed": held.includes(slot),
      "aria-keyshortcuts": seed && slot + 1,
      class: isMarked && "hinted",
    };
    return button(
      ".slot",
      input.tapDie(slot),
      props,
      die(face, { class: face > 0 && seed && "thrown" }),
    );
  });
}
