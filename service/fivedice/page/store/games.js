/** The games in this browser's storage. */

import { readRecord, VERSION } from "./format.js";
import { askToKeep } from "./keeping.js";
import { isUnsaved, keys, read, remove, write } from "./storage.js";
import { isSameGame, joinedCounts, supersedes } from "./versions.js";

/** @import { Game, SavedGame, Snapshot } from "./format.js" */

const PREFIX = "game.";

/** `crypto.randomUUID` would need HTTPS, which a service on a home network lacks. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} key
 * @returns {SavedGame | undefined}
 */
export function loadGame(key) {
  const record = readRecord(read(PREFIX + key));
  return record && { ...record, key };
}

/** @param {SavedGame} saved */
export const saveGame = ({ key, ...record }) => write(PREFIX + key, record);

/** @param {string} key */
export const deleteGame = (key) => remove(PREFIX + key);

/** @param {string} key */
export const isOnlyInMemory = (key) => isUnsaved(PREFIX + key);

/** The latest first. What cannot be read is left out, and left in storage. */
export function savedGames() {
  return keys()
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => loadGame(key.slice(PREFIX.length)) ?? [])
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
 * Saves a game that starts here, and returns its address.
 * @param {Pick<SavedGame, "game" | "layout">} parts
 */
export function addGame(parts) {
  const [id, saved] = [randomId(), new Date().toISOString()];
  saveGame({ key: id, version: VERSION, id, saved, edits: {}, corrections: {}, ...parts });
  askToKeep();
  return `#game/${id}`;
}

/**
 * A saved game as another device gets it.
 * @param {Snapshot} saved
 * @returns {Snapshot}
 */
export function snapshotOf({ version, id, saved, edits, corrections, game, layout }) {
  return { version, id, saved, edits, corrections, game, layout };
}

/**
 * Stores a game from a link or a file. It replaces only what it supersedes, so a game that two
 * devices took different ways is kept in both versions.
 * @param {Snapshot} theirs
 * @param {"link" | "file"} way
 * @returns {{ key: string, outcome: "new" | "known" | "later" | "version" }}
 */
export function receive(theirs, way) {
  const versions = savedGames().filter((ours) => isSameGame(ours, theirs));
  const ahead = versions.find((ours) => supersedes(ours, theirs));
  if (ahead) {
    saveGame({ ...ahead, ...joinedCounts([ahead, theirs]) });
    return { key: ahead.key, outcome: "known" };
  }
  const behind = versions.filter((ours) => supersedes(theirs, ours));
  const { key, writer, shows } = behind.at(0) ?? { key: freeKey(theirs.id) };
  const { received } = versions.at(0) ?? { received: way };
  const counts = joinedCounts([theirs, ...behind]);
  saveGame({ ...snapshotOf(theirs), ...counts, key, writer, received, shows });
  if (!isOnlyInMemory(key)) for (const other of behind.slice(1)) deleteGame(other.key);
  return { key, outcome: behind.length ? "later" : versions.length ? "version" : "new" };
}

/** @param {string} id */
const freeKey = (id) => (keys().includes(PREFIX + id) ? randomId() : id);

/**
 * Starts a game of the same players and rules, and goes to it.
 * @param {SavedGame} saved
 */
export function rematch({ game, layout }) {
  location.hash = addGame({ game: newGame({ ...game, seed: game.seed && randomId() }), layout });
}
