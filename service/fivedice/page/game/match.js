/**
 * The game that is open. Storage holds its one state: each change is read from there and written
 * back before anything else happens, so tabs agree and nothing waits for the network.
 */

import { isSolvable } from "../rules/columns.js";
import { loadGame, randomId, saveGame } from "../store/games.js";
import { preferences, setPreference } from "../store/preferences.js";
import { isSame, read, write } from "../store/storage.js";
import { countEdit } from "../store/versions.js";
import { redraw } from "../ui/shell.js";

/** @import { Game, Layout, SavedGame } from "../store/format.js" */

/** @typedef {[part: number, value: unknown][]} Step some of `partsOf` a game, as they once were */
/** @typedef {{ undo: Step[], redo: Step[] }} History */

const MOST_STEPS = 300;

/** @param {Game} game */
const partsOf = ({ tray, deal, actions, turns }) => [tray, deal, actions, ...turns];

/**
 * @param {Game} game
 * @param {Step} step
 */
function restore(game, step) {
  const parts = /** @type {unknown[]} */ (partsOf(game));
  for (const [part, value] of step) parts[part] = value ?? undefined;
  const [tray, deal, actions, ...turns] = parts;
  Object.assign(game, { tray, deal, actions, turns });
}

/**
 * Edits a game, and returns the step that takes the edit back.
 * @param {Game} game
 * @param {(game: Game) => void} edit
 * @returns {Step}
 */
function stepBackFrom(game, edit) {
  const before = structuredClone(partsOf(game));
  edit(game);
  const after = partsOf(game);
  return [...before.entries()].filter(([part, value]) => !isSame(value, after[part]));
}

export class Match {
  /**
   * @param {SavedGame} record
   * @param {Layout} layout
   */
  constructor(record, layout) {
    this.record = record;
    this.layout = layout;
  }

  get game() {
    return this.record.game;
  }

  /** Only the game that was changed last has one, so that storage does not fill with them. */
  get #history() {
    const stored = /** @type {(History & { of: string }) | null} */ (read("history"));
    return stored?.of === this.#version ? stored : { undo: [], redo: [] };
  }

  get #version() {
    return `${this.record.key} ${this.record.saved}`;
  }

  /**
   * Makes a move that can be undone.
   * @param {(game: Game) => void} edit
   */
  change(edit) {
    this.#save((history) => {
      const step = stepBackFrom(this.game, edit);
      return step.length ? { undo: [...history.undo, step].slice(-MOST_STEPS), redo: [] } : history;
    });
  }

  /**
   * Makes a change that is no move, such as to a name.
   * @param {(game: Game) => void} edit
   */
  adjust(edit) {
    this.#save((history) => {
      edit(this.game);
      return history;
    });
  }

  /**
   * Makes a move that shows dealt dice, so that neither it nor any before it can be undone.
   * @param {(game: Game) => void} edit
   */
  commit(edit) {
    this.#save(() => {
      edit(this.game);
      return { undo: [], redo: [] };
    });
  }

  /**
   * The action that undoes or redoes a move, or false if there is none.
   * @param {"undo" | "redo"} way
   */
  travel(way) {
    const back = way === "undo" ? "redo" : "undo";
    const go = (/** @type {History} */ history) => {
      const step = history[way].pop();
      if (step) history[back].push(stepBackFrom(this.game, (game) => restore(game, step)));
      return history;
    };
    return this.#history[way].length > 0 && (() => this.#save(go));
  }

  forgetHistory() {
    write("history", null);
  }

  /**
   * Whether a part of the screen is showing. Among several people, the coach starts hidden.
   * @param {"hints" | "winBar" | "dice"} part
   */
  shows(part) {
    const { players, seed } = this.game;
    if (part !== "dice" && !isSolvable(this.layout)) return false;
    const isAlone = players.filter(({ bot }) => !bot).length === 1;
    const atFirst = part === "dice" ? Boolean(seed) : isAlone && preferences()[part];
    return this.record.shows?.[part] ?? atFirst;
  }

  /** @param {"hints" | "winBar" | "dice"} part */
  flip(part) {
    const isShown = !this.shows(part);
    if (part !== "dice") setPreference(part, isShown);
    this.adjust(() => {
      this.record.shows = { ...this.record.shows, [part]: isShown };
    });
  }

  /** Saves the record as it is. While a screen is drawn, that is how the service's word is kept. */
  store() {
    saveGame({ ...this.record, layout: this.layout });
  }

  /** @param {(history: History) => History} edit */
  #save(edit) {
    this.record = loadGame(this.record.key) ?? this.record;
    const before = structuredClone(this.game);
    const history = edit(this.#history);
    if (!isSame(before, this.game)) {
      this.record.writer ??= randomId();
      countEdit(this.record, this.record.writer, before);
    }
    this.store();
    write("history", { ...history, of: this.#version });
    redraw();
  }
}
