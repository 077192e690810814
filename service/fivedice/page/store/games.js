/** The games in this browser's storage. */

import { readRecord, VERSION } from "./format.js";
import { askToKeep } from "./keeping.js";
import { isUnsaved, keys, read, remove, write } from "./storage.js";

/** @import { Game, SavedGame } from "./format.js" */

const PREFIX = "game.";

/** `crypto.randomUUID` would need HTTPS, which a service on a home network lacks. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} id */
export const loadGame = (id) => readRecord(read(PREFIX + id));

/** @param {SavedGame} saved */
export const saveGame = (saved) => write(PREFIX + saved.id, saved);

/** @param {string} id */
export const deleteGame = (id) => remove(PREFIX + id);

/** @param {string} id */
export const isOnlyInMemory = (id) => isUnsaved(PREFIX + id);

/** The latest first. What cannot be read is left out, and left in storage. */
export function savedGames() {
  return keys()
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => readRecord(read(key)) ?? [])
    .sort((one, other) => Date.parse(other.saved) - Date.parse(one.saved));
}

/**
 * A game in which nothing has happened yet.
 * @param {Pick<Game, "ruleset" | "rules" | "players" | "seed">} choices
 * @returns {Game}
 */
export function newGame({ ruleset, rules, players, seed }) {
  const dealt = seed ? { seed, actions: [] } : {};
  return { ruleset, rules, players, turns: players.map(() => []), ...dealt };
}

/**
 * Saves one more game, and returns its address.
 * @param {Pick<SavedGame, "game" | "layout" | "from"> & { id?: string }} parts
 */
export function addGame({ id = randomId(), ...parts }) {
  saveGame({ version: VERSION, id, saved: new Date().toISOString(), ...parts });
  askToKeep();
  return `#game/${id}`;
}

/**
 * Starts a game of the same players and rules, and goes to it.
 * @param {SavedGame} saved
 */
export function rematch({ game, layout }) {
  location.hash = addGame({ game: newGame({ ...game, seed: game.seed && randomId() }), layout });
}
