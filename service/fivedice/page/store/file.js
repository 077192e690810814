/** All the games as one file, to keep them safe or to take them to another device. */

import { counted } from "../ui/words.js";
import { readRecord } from "./format.js";
import { loadGame, savedGames, saveGame } from "./games.js";
import { askToKeep } from "./keeping.js";
import { isSame } from "./storage.js";

/** @import { Game, SavedGame } from "./format.js" */

const FORMAT = "fivedice games";
const FILE_VERSION = 1;

export function saveFile() {
  const text = JSON.stringify({ format: FORMAT, version: FILE_VERSION, games: savedGames() });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = "fivedice-games.json";
  link.click();
}

/**
 * Adds the games of a file to this browser's own, and says what it did.
 * @param {File} file
 */
export async function loadFile(file) {
  const content = await new Response(file).json().catch(() => undefined);
  if (content?.format !== FORMAT) return "This is not a whole file of games from fivedice.";
  if (content.version !== FILE_VERSION || !Array.isArray(content.games)) {
    return "This file was made by a newer version of fivedice than this service runs.";
  }
  /** @type {SavedGame[]} */
  const games = content.games.flatMap((/** @type {unknown} */ game) => readRecord(game) ?? []);
  const added = games.filter(merge).length;
  const unread = content.games.length - games.length;
  askToKeep();
  return [
    `Loaded ${counted(added, "game")}.`,
    added < games.length ? `This browser already had ${games.length - added}.` : "",
    unread ? `${counted(unread, "game")} could not be read.` : "",
  ].join(" ");
}

/**
 * Stores a game unless it adds nothing. If two devices took it different ways, both are kept.
 * @param {SavedGame} theirs
 * @returns {boolean} whether it was stored
 */
function merge(theirs) {
  const ours = loadGame(theirs.id);
  if (ours) {
    const [older, newer] = ours.saved < theirs.saved ? [ours, theirs] : [theirs, ours];
    const id = `${theirs.id}-${Date.parse(theirs.saved)}`;
    if (!continues(newer.game, older.game)) return merge({ ...theirs, id });
    if (newer === ours) return false;
  }
  saveGame(theirs);
  return true;
}

/**
 * Whether a game has every move of an earlier state of it.
 * @param {Game} later
 * @param {Game} earlier
 */
function continues(later, earlier) {
  const { seed, actions = [] } = earlier;
  if (seed !== later.seed) return false;
  if (seed) return isSame(actions, later.actions?.slice(0, actions.length));
  return earlier.turns.every((turns, player) =>
    turns.every((turn) =>
      later.turns[player]?.some((other) => isSame({ ...other, ...turn }, other)),
    ),
  );
}
