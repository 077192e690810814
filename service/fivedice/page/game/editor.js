/** The dialog that writes a cell of a game with real dice. */

import { earlyScores } from "../rules/catalogue.js";
import { columnOf, nextBox } from "../rules/columns.js";
import { extraName, extraRule } from "../rules/words.js";
import { button, notice, toggle } from "../ui/controls.js";
import { diceRow, throwsRow } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { closeDialog, openDialog, redraw } from "../ui/shell.js";
import { boxName } from "../ui/words.js";
import { correctDice } from "./correction.js";
import { clear, playBefore, playLast, rescore, turnAt, writePoints } from "./entries.js";
import { orderReason, whyNot } from "./reasons.js";
import { turnIn } from "./sums.js";
import { TypedScore } from "./typing.js";

/** @import { Game } from "../store/format.js" */
/** @import { Cell } from "./entries.js" */
/** @import { RealDice } from "./real-dice.js" */

const EARLY = ["", "first throw", "by throw two"];

/**
 * @param {RealDice} input
 * @param {Cell} cell
 * @param {boolean} [isExtra] whether it is known to be five alike after their own box
 */
export function editCell(input, cell, isExtra = false) {
  const { match, referee } = input;
  const { layout } = match;
  const column = columnOf(layout, cell.box);
  const { scores = [] } = layout.boxes.find(({ id }) => id === cell.box) ?? {};
  const early = earlyScores(match.game, cell.box);
  const extra = { ...column.extra_yahtzee, name: extraName(layout) };
  const typed = new TypedScore(scores);
  const ownTurns = () => match.game.turns[cell.player];
  /** @type {(edit: (game: Game) => void) => () => void} */
  const finish = (edit) => () => {
    closeDialog();
    match.change(edit);
  };

  function faultView() {
    const fault = referee.faultOf(cell.player, turnAt(match.game, cell));
    if (!fault) return null;
    const { reason, remedy, later } = fault;
    /** @type {(label: string, edit: (game: Game) => void) => import("../ui/dom.js").Tag} */
    const offer = (label, edit) => button(".button.small", finish(edit), {}, label);
    const others = later && later.length > 1 ? `, as did ${later.length - 1} more` : "";
    return notice(
      h("p", {}, reason),
      later && offer(`It came later${others}`, (game) => playLast(game, cell.player, later)),
      remedy === "rescore" && offer("Score the dice again", (game) => rescore(turnAt(game, cell))),
      remedy === "earlier" &&
        offer(`It came before ${extra.name}`, (game) => playBefore(game, cell, extra.box ?? "")),
    );
  }

  /** What an open cell has to say: of the dice in the tray, or else of its column's order. */
  function openView() {
    const isTheirTurn =
      cell.player === input.player && match.game.tray?.throws[0].dice.some(Boolean);
    const ending = h("p.note", {}, "A score from below ends the turn, and empties the tray.");
    if (!isTheirTurn || !input.hand) {
      const next = nextBox(column, ownTurns()) ?? cell.box;
      return [next !== cell.box && notice(orderReason(column, [next])), isTheirTurn && ending];
    }
    const write = input.diceWriter(cell);
    if (!write) return [notice(whyNot(input, cell.box)), ending];
    const points = input.options.find(({ box }) => box === cell.box)?.points;
    const label = points === undefined ? "Write these dice" : `Write ${points} for these dice`;
    const writeDice = () => {
      closeDialog();
      write();
    };
    return [
      button(".button.primary.with-dice", writeDice, {}, label, diceRow(input.thrown.dice)),
      h("p.note", {}, "Or, if you threw again, choose the score:"),
    ];
  }

  function extraView() {
    const turn = turnAt(match.game, cell);
    const first = turnIn(ownTurns(), extra.box);
    if (!extra.name) return null;
    if (cell.box === extra.box) {
      const hasRoom = column.boxes.some(({ id }) => !turnIn(ownTurns(), id));
      const choose = () => chooseBoxForExtra(input, cell);
      return first && hasRoom && button(".button", choose, {}, `Write another ${extra.name}`);
    }
    if (turn?.throws || !(first || turn?.extra || isExtra)) return null;
    const flip = () => {
      isExtra = !isExtra;
      if (!turn) redraw();
      else match.change((game) => writePoints(game, layout, cell, turn.points ?? 0, isExtra));
    };
    const pays = extra.bonus > 0 && (first?.points || extra.bonus_after_zero);
    const label = `An extra ${extra.name}${pays ? `, for a bonus of ${extra.bonus}` : ""}`;
    return h("div.extra-switch", {}, toggle(label, isExtra, flip));
  }

  /** @param {number | undefined} written */
  function scoresView(written) {
    const first = scores.find((points) => points === written) ?? scores[0];
    const choices = scores.map((points) => {
      const write = finish((game) => writePoints(game, layout, cell, points, isExtra));
      const props = {
        "aria-pressed": points === written,
        autofocus: points === first,
        "data-score": points,
      };
      const when = EARLY[early.get(points) ?? 0];
      return button("", write, props, h("span", {}, points), when && h("small", {}, when));
    });
    const props = { role: "group", "aria-label": "Its score", class: scores.length < 7 && "few" };
    return h("div.scores-grid", props, choices);
  }

  function view() {
    const turn = turnAt(match.game, cell);
    if (turn) isExtra = Boolean(turn.extra);
    const startMoving = () => {
      input.moving = cell;
      closeDialog();
    };
    const clearCell = finish((game) => clear(game, cell));
    const correct = () => correctDice(match, (game) => turnAt(game, cell));
    const [above, note] = turn ? [faultView(), null] : openView();
    return h(
      "div.stack.editor",
      { onkeydown: (/** @type {KeyboardEvent} */ event) => typed.take(event) },
      above,
      note,
      turn?.throws && button(".thrown-dice", correct, {}, throwsRow(turn.throws), "Correct a die"),
      extraView(),
      typed.view(),
      scoresView(turn?.points),
      turn &&
        h(
          "div.buttons",
          {},
          button(".button", startMoving, {}, "Move"),
          button(".button", clearCell, {}, "Clear"),
        ),
    );
  }

  const title = `${boxName(layout, cell.box)} · ${match.game.players[cell.player].name}`;
  openDialog({ title, view });
}

/**
 * Whoever throws five alike again looks for their box first, although they go in another.
 * @param {RealDice} input
 * @param {Cell} cell that box
 */
function chooseBoxForExtra(input, { player, box }) {
  const { layout, game } = input.match;
  const open = columnOf(layout, box).boxes.filter(({ id }) => !turnIn(game.turns[player], id));
  const choices = open.map(({ id, name }) =>
    button(".button", () => editCell(input, { player, box: id }, true), {}, name),
  );
  const view = () => [
    h("p", {}, extraRule(layout), " Choose its box."),
    h("div.buttons", {}, choices),
  ];
  openDialog({ title: `Another ${extraName(layout)} · ${game.players[player].name}`, view });
}
