/**
 * Links that hold a whole game: its JSON, gzipped, in base64url. The checksum in gzip shows when
 * a link was cut short or altered. The game is in the fragment, which no server logs.
 */

import { idBefore3, readRecord, UNIDENTIFIED, VERSION } from "./format.js";

/** @import { Game, Snapshot } from "./format.js" */

// Eight players who enter every throw in eight columns need about a third of this.
const LONGEST_LINK = 80_000;
export const DAMAGED = "This link is damaged, perhaps because it was cut short. Ask for it again.";
const TOO_NEW = "This link was made by a newer version of fivedice than this service runs.";

/**
 * What a link holds of a game. With a seed, the service can give the rest again.
 * @param {Game} game
 */
function essenceOf({ turns, deal, ...game }) {
  if (!game.seed) return { ...game, turns };
  return { ...game, deal: deal && { ...deal, options: undefined, announceable: undefined } };
}

/** @param {Snapshot} snapshot */
export async function linkTo({ id, saved, edits, corrections, game }) {
  const json = new Blob([JSON.stringify({ id, saved, edits, corrections, game: essenceOf(game) })]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("gzip")));
  const base64 = btoa(String.fromCharCode(...new Uint8Array(await packed.arrayBuffer())));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#shared/${VERSION}.${data}`, location.href).href;
}

/**
 * The game in a link. If there is none, it throws an error in plain words.
 * @param {string} text what follows "#shared/", and any punctuation that a message put after it
 * @returns {Promise<Snapshot>}
 */
export async function readLink(text) {
  // gzip ends with a zero byte, and so the data always ends with an A.
  const [, version, data] = text.match(/^([1-9]\d*)\.([\w-]*A)?/) ?? [];
  if (Number(version) > VERSION) throw new Error(TOO_NEW);
  const content = data?.length <= LONGEST_LINK && (await unpack(data).catch(() => undefined));
  const record = Number(version) < 3 ? recordAround(content, data) : content;
  const snapshot = content && readRecord({ ...record, version: VERSION });
  if (!snapshot) throw new Error(DAMAGED);
  return snapshot;
}

/**
 * Before version 3, a link held only the game and, in version 2, an id. Its checksum tells it from
 * other links.
 * @param {{ from?: string } | undefined} game
 * @param {string} data
 */
function recordAround(game, data = "") {
  const checksum = data.slice(-16);
  const saved = new Date().toISOString();
  const id = idBefore3(String(game?.from ?? UNIDENTIFIED + checksum), checksum);
  return { id, saved, edits: { [`link-${checksum}`]: 1 }, corrections: {}, game };
}

/** @param {string} data */
async function unpack(data) {
  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
