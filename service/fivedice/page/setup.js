/** The form that starts a game: who plays, and by which rules. */

import { isSlow, listRulesets, post } from "./api.js";
import { isNotSolved, replay } from "./game/match.js";
import { dayOf } from "./game/today.js";
import { isOn, listSwitches, rulesOf } from "./house-rules.js";
import { randomId, savedGames, saveGame } from "./store/games.js";
import { button, failureNotice, select } from "./ui/controls.js";
import { fieldOf, h } from "./ui/dom.js";
import { redraw } from "./ui/shell.js";

/** @import { Seat } from "contract" */
/** @import { Game } from "./store/games.js" */

// The service takes no more than these.
const MOST_PLAYERS = 8;
const LONGEST_NAME = 100;
const KINDS = [
  ["", "Person"],
  ["easy", "Easy bot"],
  ["medium", "Medium bot"],
  ["perfect", "Perfect bot"],
];

/**
 * @param {boolean} hasRealDice
 * @returns {Promise<import("./ui/shell.js").Screen>}
 */
export async function setupScreen(hasRealDice) {
  const [rulesets, switches] = await Promise.all([listRulesets(), listSwitches()]);
  const title = hasRealDice ? "Keep score" : "Play on screen";
  // The same people usually play again, by the same rules.
  const last = savedGames().find(({ game }) => !game.seed === hasRealDice && !dayOf(game))?.game;
  /** @type {Seat[]} */
  const seats = seatsAgain(
    last?.players ?? [{ name: "" }, { name: "", bot: hasRealDice ? undefined : "medium" }],
  );
  let ruleset = (rulesets.find(({ id }) => id === last?.ruleset) ?? rulesets[0]).id;
  const chosen = new Set(switches.filter((entry) => isOn(entry, last?.rules)));
  let isStarting = false;
  /** @type {import("./ui/controls.js").Failure | undefined} */
  let failure;

  const offered = () => switches.filter((entry) => entry.rulesets.includes(ruleset));

  async function start() {
    if (isStarting) return;
    isStarting = true;
    const names = namesOf(seats);
    const game = {
      ruleset,
      rules: rulesOf(offered().filter((entry) => chosen.has(entry))),
      players: seats.map((seat, index) => ({ ...seat, name: names[index] })),
      seed: hasRealDice ? undefined : randomId(),
      actions: [],
    };
    try {
      // A game is saved only once the service has accepted it.
      await checkGame(game);
      const id = randomId();
      saveGame(id, game);
      location.replace(`#game/${id}`);
    } catch (error) {
      isStarting = false;
      failure = { error };
      redraw();
    }
  }

  /** @param {import("./house-rules.js").Switch} entry */
  function switchRow(entry) {
    const onchange = () => chosen.delete(entry) || chosen.add(entry);
    const props = { type: "checkbox", role: "switch", checked: chosen.has(entry), onchange };
    return h("label.switch", {}, entry.label, h("input.knob", props));
  }

  function rulesField() {
    const options = rulesets.map(({ id, name }) => [id, name]);
    return h(
      "fieldset.panel.stack",
      {},
      h("legend", {}, "Rules"),
      select({ "aria-label": "Ruleset" }, options, ruleset, (id) => {
        ruleset = id;
        redraw();
      }),
      offered().length > 0 &&
        h(
          "details",
          { open: Boolean(last?.rules) },
          h("summary", {}, "House rules"),
          offered().map(switchRow),
        ),
    );
  }

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    start();
  };
  const view = () =>
    h(
      "form.narrow.stack",
      { onsubmit },
      h("h1", {}, title),
      playersField(seats, hasRealDice),
      rulesField(),
      failureNotice(failure),
      h("button.button.primary", { type: "submit" }, "Start the game"),
    );
  return { title, view };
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
 * Finds out now, and not after the first turn, if the game cannot be played.
 * @param {Game} game
 */
async function checkGame(game) {
  if (game.players.every((seat) => seat.bot)) {
    throw new Error("At least one player must be a person.");
  }
  const isRefused = areBotsRefused(game);
  await replay(game);
  // However slow the connection, a refusal takes about as long as the replay did. An answer that
  // is much later means that the table is being built, and the game need not wait for that.
  if (await isSlow(isRefused)) return;
  if (await isRefused) {
    throw new Error(
      "Bots cannot play these house rules here. Switch them off, or remove the bots.",
    );
  }
}

/**
 * Whether the game has bots, and house rules that the service will not solve for them.
 * @param {Game} game
 */
async function areBotsRefused({ ruleset, rules, players }) {
  if (!rules || !players.some((seat) => seat.bot)) return false;
  const advice = post("/v1/scorecards/advice", { ruleset, rules, card: {}, solve: true });
  return advice.then(() => false, isNotSolved);
}

/**
 * @param {Seat[]} seats which it changes in place
 * @param {boolean} hasRealDice
 */
function playersField(seats, hasRealDice) {
  const names = namesOf(seats);
  const add = () => {
    seats.push({ name: "" });
    redraw();
    document.getElementById(`name-${seats.length - 1}`)?.focus();
  };
  const rows = seats.map((seat, index) => {
    const label = `Player ${index + 1}`;
    const oninput = (/** @type {Event} */ event) => {
      seat.name = fieldOf(event).value;
      redraw();
    };
    const setKind = (/** @type {string} */ kind) => {
      seat.bot = /** @type {Seat["bot"]} */ (kind || undefined);
      redraw();
    };
    const remove = () => {
      seats.splice(index, 1);
      redraw();
    };
    return h(
      "div.seat",
      {},
      h("input", {
        type: "text",
        id: `name-${index}`,
        "aria-label": `Name of player ${index + 1}`,
        placeholder: names[index],
        maxlength: LONGEST_NAME,
        autocomplete: "off",
        value: seat.name,
        oninput,
      }),
      !hasRealDice && select({ "aria-label": `${label} is` }, KINDS, seat.bot ?? "", setKind),
      button(".icon", seats.length > 1 && remove, { "aria-label": `Remove ${label}` }, "×"),
    );
  });
  return h(
    "fieldset.panel.stack",
    {},
    h("legend", {}, "Players, in order"),
    h("div.seats", {}, rows),
    seats.length < MOST_PLAYERS && button(".button", add, {}, "Add a player"),
  );
}
