/** Saved games. Their format is described in docs/page.md, and every release must read it. */

import { keys, read, remove, write } from "./storage.js";

/** @import { Action, PlayRequest } from "contract" */

/**
 * A whole game, as /v1/scorecards/play takes it. Without a seed it is played with real dice.
 * @typedef {Pick<PlayRequest, "ruleset" | "rules" | "players" | "seed">
 *   & { actions: Action[] }} Game
 */
/**
 * @typedef {object} SavedGame
 * @property {number} version
 * @property {string} id
 * @property {string} saved when it last changed
 * @property {boolean} finished
 * @property {Game} game
 * @property {number[]} [totals] each player's, for the list of games
 */

export const VERSION = 1;

/** @param {string} id */
export const keyOf = (id) => `game.${id}`;

/** `crypto.randomUUID` would need HTTPS, which a service on a home network lacks. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Whether a value has the outline of a game. The service checks the rest.
 * @param {Partial<Game> | undefined} game
 * @returns {game is Game}
 */
export function isGame(game) {
  return (
    typeof game?.ruleset === "string" &&
    typeof (game.seed ?? "") === "string" &&
    Array.isArray(game.actions) &&
    Array.isArray(game.players) &&
    game.players.every((player) => typeof player?.name === "string")
  );
}

/**
 * @param {string} id
 * @param {Game} game
 * @param {import("contract").GameState} [state] absent for a game that has not begun
 */
export function saveGame(id, game, state) {
  const saved = new Date().toISOString();
  const finished = state?.finished ?? false;
  const totals = state?.players.map((player) => player.totals.total);
  write(keyOf(id), { version: VERSION, id, saved, finished, totals, game });
}

/** @param {string} id */
export function loadGame(id) {
  const saved = /** @type {SavedGame | null} */ (read(keyOf(id)));
  return saved?.version === VERSION && isGame(saved.game) ? saved : null;
}

/** @param {string} id */
export const deleteGame = (id) => remove(keyOf(id));

/** The latest first. What cannot be read is left out, and left in storage. */
export function savedGames() {
  return keys()
    .filter((key) => key.startsWith(keyOf("")))
    .flatMap((key) => loadGame(key.slice(keyOf("").length)) ?? [])
    .sort((one, other) => Date.parse(other.saved) - Date.parse(one.saved));
}
