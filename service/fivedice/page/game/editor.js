/** The dialogs that write a cell and correct a die. */

import { extraName } from "../rules/words.js";
import { button, notice, toggle } from "../ui/controls.js";
import { die, faceKeys, throwsRow } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { closeDialog, openDialog, redraw } from "../ui/shell.js";
import { boxName } from "../ui/words.js";
import { clear, correctDie, playBefore, rescore, turnAt, writePoints } from "./entries.js";
import { turnIn } from "./sums.js";

/** @import { Game, Throw } from "../store/format.js" */
/** @import { Cell } from "./entries.js" */
/** @import { Match } from "./match.js" */
/** @import { RealDice } from "./real-dice.js" */

const THROW_NAMES = ["First throw", "Second throw", "Third throw"];

/**
 * @param {RealDice} input
 * @param {Cell} cell
 */
export function editCell(input, cell) {
  const { match, referee } = input;
  const { layout } = match;
  const { name, scores = [] } = layout.boxes.find(({ id }) => id === cell.box) ?? {};
  const extraBox = layout.extra_yahtzee.box ?? "";
  let isExtra = false;
  /** @type {(edit: (game: Game) => void) => () => void} */
  const finish = (edit) => () => {
    closeDialog();
    match.change(edit);
  };

  function faultView() {
    const fault = referee.faultOf(cell.player, turnAt(match.game, cell));
    if (!fault) return null;
    const remedies = {
      rescore: ["Score the dice again", finish((game) => rescore(turnAt(game, cell)))],
      earlier: [
        `It came before ${boxName(layout, extraBox)}`,
        finish((game) => playBefore(game, cell, extraBox)),
      ],
    };
    const [label, action] = /** @type {[string, () => void]} */ (
      fault.remedy ? remedies[fault.remedy] : []
    );
    return notice(h("p", {}, fault.reason), label && button(".button.small", action, {}, label));
  }

  function extraSwitch() {
    const turn = turnAt(match.game, cell);
    const mayBe = cell.box !== extraBox && turnIn(match.game.turns[cell.player], extraBox);
    if (!extraName(layout) || turn?.throws || !(mayBe || turn?.extra || isExtra)) return null;
    const flip = () => {
      isExtra = !isExtra;
      if (!turn) redraw();
      else match.change((game) => writePoints(game, layout, cell, turn.points ?? 0, isExtra));
    };
    return toggle(`An extra ${extraName(layout)}`, isExtra, flip);
  }

  function view() {
    const turn = turnAt(match.game, cell);
    if (turn) isExtra = Boolean(turn.extra);
    const first = scores.find((points) => points === turn?.points) ?? scores[0];
    const choices = scores.map((points) => {
      const write = finish((game) => writePoints(game, layout, cell, points, isExtra));
      const props = {
        "aria-pressed": points === turn?.points,
        autofocus: points === first,
      };
      return button("", write, props, points);
    });
    const startMoving = () => {
      input.moving = cell;
      closeDialog();
    };
    const correct = () => correctDice(match, (game) => turnAt(game, cell));
    return [
      faultView(),
      turn?.throws && button(".thrown-dice", correct, {}, throwsRow(turn.throws), "Correct a die"),
      extraSwitch(),
      h(
        "div.scores-grid",
        {
          role: "group",
          "aria-label": "Its score",
          onkeydown: typing,
          class: scores.length < 7 && "few",
        },
        choices,
      ),
      turn &&
        h(
          "div.buttons",
          {},
          button(".button", startMoving, {}, "Move"),
          button(
            ".button",
            finish((game) => clear(game, cell)),
            {},
            "Clear",
          ),
        ),
    ];
  }

  const typing = focusByTyping();
  openDialog({ title: `${name} · ${match.game.players[cell.player].name}`, view });
}

/** A handler that moves the focus to the score that is typed, so that Enter writes it. */
function focusByTyping() {
  let typed = "";
  return (/** @type {KeyboardEvent} */ { key, currentTarget }) => {
    if (!/^\d$/.test(key)) return;
    const buttons = [.../** @type {Element} */ (currentTarget).querySelectorAll("button")];
    const startingWith = (/** @type {string} */ text) =>
      buttons.find(({ textContent }) => textContent?.startsWith(text));
    typed = startingWith(typed + key) ? typed + key : key;
    startingWith(typed)?.focus();
  };
}

/**
 * Corrects one die of a turn, or of the tray.
 * @param {Match} match
 * @param {(game: Game) => { throws?: Throw[], final?: boolean, box?: string } | undefined} find
 * @param {[index: number, slot: number]} [chosen] a throw, and one of its dice
 */
export function correctDice(match, find, chosen) {
  const enter = (/** @type {number} */ face) => {
    closeDialog();
    match.change((game) => {
      const turn = find(game);
      if (!chosen || turn?.throws?.[chosen[0]]?.dice[chosen[1]] === face || !turn?.throws) return;
      correctDie(turn.throws, ...chosen, face);
      if (turn.box) rescore(/** @type {import("../store/format.js").Turn} */ (turn));
    });
  };

  function view() {
    const { throws = [], final } = find(match.game) ?? {};
    const rows = throws.map(({ dice }, index) => {
      const name = final ? "Final dice" : THROW_NAMES[index];
      const buttons = dice.map((face, slot) => {
        const choose = () => {
          chosen = [index, slot];
          redraw();
        };
        const isChosen = chosen?.[0] === index && chosen[1] === slot;
        const props = {
          "aria-label": `${name}, die ${slot + 1}: ${face || "empty"}`,
          "aria-current": isChosen,
        };
        return button(".slot", face > 0 && choose, props, die(face));
      });
      return h("div.roll", {}, h("span", {}, name), h("div.dice", {}, buttons));
    });
    return [
      h("div.felt", {}, rows),
      h("p.soft", {}, chosen ? "Now tap the face that it showed." : "Tap the die that is wrong."),
      h("div.keypad", {}, faceKeys(Boolean(chosen) && enter)),
    ];
  }

  openDialog({ title: "Correct a die", view });
}
