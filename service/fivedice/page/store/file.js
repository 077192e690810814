/** All the games as one file, to keep them safe or to take them to another device. */

import { counted } from "../ui/words.js";
import { readRecord } from "./format.js";
import { isOnlyInMemory, receive, savedGames, snapshotOf } from "./games.js";
import { askToKeep } from "./keeping.js";

/** @import { Snapshot } from "./format.js" */

const FORMAT = "fivedice games";
const FILE_VERSION = 2;

export function saveFile() {
  const games = savedGames().map(snapshotOf);
  const text = JSON.stringify({ format: FORMAT, version: FILE_VERSION, games });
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
  if (!(content.version <= FILE_VERSION) || !Array.isArray(content.games)) {
    return "This file was made by a newer version of fivedice than this service runs.";
  }
  /** @type {Snapshot[]} */
  const games = content.games.flatMap((/** @type {unknown} */ game) => readRecord(game) ?? []);
  const outcomes = games
    .map((game) => receive(game, "file"))
    .map(({ key, outcome }) => (isOnlyInMemory(key) ? "unstored" : outcome));
  const count = (/** @type {string[]} */ ...kinds) =>
    outcomes.filter((outcome) => kinds.includes(outcome)).length;
  const [loaded, versions] = [count("new", "later", "version"), count("version")];
  const [known, unstored] = [count("known"), count("unstored")];
  const unread = content.games.length - games.length;
  askToKeep();
  const sentences = [
    loaded && `Loaded ${counted(loaded, "game")}.`,
    versions && `${versions} went another way here, so both versions are kept.`,
    known && `This browser already had ${counted(known, "game")}.`,
    unstored && `This browser would not store ${counted(unstored, "game")}, so keep the file.`,
    unread && `${counted(unread, "game")} could not be read.`,
  ];
  return sentences.filter(Boolean).join(" ") || "This file has no games.";
}
