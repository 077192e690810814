/** The form that starts a game: who plays, and by which rules. */

import { askSolver, reasonOf } from "../api.js";
import { sheetView } from "../game/sheet.js";
import { dayOf } from "../game/today.js";
import { askLayout, askRulesets, rulesName, rulesToSolve } from "../rules/catalogue.js";
import { NOT_SOLVABLE } from "../rules/columns.js";
import { RulesForm } from "../rules/form.js";
import { MOST_PLAYERS } from "../store/format.js";
import { addGame, newGame, randomId, savedGames } from "../store/games.js";
import { button, icon, nameField, notice, select, troubleView } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";

/** @import { Seat } from "contract" */
/** @import { Game, Layout } from "../store/format.js" */

const BLANK_COLUMNS = 6;
const BLANK_TABLES = 4;
const KINDS = [
  ["", "Person"],
  ["easy", "Easy bot"],
  ["medium", "Medium bot"],
  ["perfect", "Perfect bot"],
];

/**
 * @param {boolean} hasRealDice
 * @returns {import("../ui/shell.js").Screen}
 */
export function setupScreen(hasRealDice) {
  const title = hasRealDice ? "Keep score" : "Play on screen";
  // The same people usually play again, by the same rules.
  const last = savedGames().find(({ game }) => !game.seed === hasRealDice && !dayOf(game))?.game;
  const seats = seatsAgain(
    last?.players ?? [{ name: "" }, { name: "", bot: hasRealDice ? undefined : "medium" }],
  );
  const seed = hasRealDice ? undefined : randomId();
  /** @type {RulesForm | undefined} */
  let form;
  // The game that was on the form when Start was tapped. Any later change calls the start off.
  let wanted = "";

  const choose = (/** @type {import("contract").Ruleset} */ ruleset) => {
    form = new RulesForm(ruleset);
    redraw();
  };

  function view() {
    const catalogue = askRulesets();
    const rulesets = catalogue.reply;
    if (!rulesets) return h("div.narrow.stack", {}, h("h1", {}, title), troubleView(catalogue));
    const again = rulesets.find(({ id }) => id === last?.ruleset);
    form ??= new RulesForm(again ?? rulesets[0], again && last?.rules);
    const takesBots = !hasRealDice && form.isSolvable;
    const seated = takesBots ? seats : seats.map(({ name }) => ({ name }));
    const names = namesOf(seated);
    const players = names.map((name, seat) => ({ ...seated[seat], name }));
    const game = newGame({ ruleset: form.ruleset.id, rules: form.rules, players, seed });
    const fault = game.players.every(({ bot }) => bot)
      ? "At least one player must be a person."
      : form.fault;
    const card = fault ? {} : askLayout(game);
    const start = () => {
      wanted = JSON.stringify(game);
      redraw();
    };
    const obstacle = wanted === JSON.stringify(game) && (fault ? notice(fault) : begin(game, card));
    return [
      h(
        "div.narrow.stack.setup",
        {},
        h("h1", {}, title),
        playersField(seats, names, takesBots),
        form.view(rulesets, choose),
        !form.isSolvable && h("p.note", {}, NOT_SOLVABLE),
        button(".button.primary", start, {}, "Start the game"),
        obstacle,
        hasRealDice && button(".button", card.reply && print, {}, "Print a blank sheet"),
      ),
      card.reply && blankSheet(game, card.reply, seats),
    ];
  }

  /**
   * Saves the game and goes to it, or else says what stands in the way.
   * @param {Game} game
   * @param {import("../api.js").Answer<Layout>} card
   */
  function begin(game, { reply: layout, refusal, delay = "" }) {
    if (refusal) return notice(`These rules cannot be played. ${reasonOf(refusal)}`);
    if (!layout) return troubleView({ delay: `New house rules need the service once. ${delay}` });
    if (game.rules && game.players.some(({ bot }) => bot)) {
      const solved = askSolver("/v1/scorecards/advice", { ...rulesToSolve(game), card: {} });
      if (solved.refusal) {
        return notice("Bots cannot play these house rules here. Change them, or remove the bots.");
      }
      const reason = `The bots are learning these rules. ${solved.delay ?? ""}`;
      if (!solved.reply) return troubleView({ delay: reason });
    }
    wanted = "";
    location.replace(addGame({ game, layout }));
    return null;
  }

  return { title, view };
}

/**
 * What the printer gets: the names that were typed, and room for more.
 * @param {Game} game
 * @param {Layout} layout
 * @param {Seat[]} seats
 */
function blankSheet(game, layout, seats) {
  const length = Math.max(layout.columns ? BLANK_TABLES : BLANK_COLUMNS, seats.length);
  const players = Array.from({ length }, (_, seat) => ({ name: seats[seat]?.name ?? "" }));
  const sheet = sheetView({ ...newGame({ ...game, players }), layout });
  return h("div.printed", {}, h("h2", {}, rulesName(game)), sheet);
}

/**
 * Each seat's name. One left empty is named by its number, or after its kind of bot.
 * @param {Seat[]} seats
 */
function namesOf(seats) {
  return seats.map(({ name, bot }, index) => {
    const kind = bot ? KINDS.find(([id]) => id === bot)?.[1] : undefined;
    const isOnly = seats.filter((other) => other.bot === bot).length === 1;
    return name.trim() || (kind && isOnly ? kind : `${kind ?? "Player"} ${index + 1}`);
  });
}

/**
 * The seats of an earlier game, without the names that nobody typed.
 * @param {Seat[]} seats
 */
function seatsAgain(seats) {
  const unnamed = seats.map((seat) => ({ ...seat, name: "" }));
  const standIns = namesOf(unnamed);
  return seats.map((seat, index) => (seat.name === standIns[index] ? unnamed[index] : { ...seat }));
}

/**
 * @param {Seat[]} seats which it changes in place
 * @param {string[]} names what each is called, if no name is typed
 * @param {boolean} takesBots
 */
function playersField(seats, names, takesBots) {
  const add = () => {
    seats.push({ name: "" });
    redraw();
    document.getElementById(`name-${seats.length - 1}`)?.focus();
  };
  const rows = seats.map((seat, index) => {
    const label = `Player ${index + 1}`;
    const change = (/** @type {object} */ changes) => {
      Object.assign(seat, changes);
      redraw();
    };
    const setKind = (/** @type {string} */ kind) => change({ bot: kind || undefined });
    const remove = () => {
      seats.splice(index, 1);
      redraw();
    };
    return h(
      "div.seat",
      {},
      nameField(index, seat.name, names[index], (name) => change({ name })),
      takesBots && select({ "aria-label": `${label} is` }, KINDS, seat.bot ?? "", setKind),
      button(
        ".icon",
        seats.length > 1 && remove,
        { "aria-label": `Remove ${label}` },
        icon("close"),
      ),
    );
  });
  return h(
    "section.panel.stack",
    {},
    h("h2", {}, "Players, in order"),
    h("div.seats", {}, rows),
    button(".button", seats.length < MOST_PLAYERS && add, { id: "after-names" }, "Add a player"),
  );
}
