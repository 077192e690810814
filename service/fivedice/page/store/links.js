/**
 * Links that hold a whole game: its JSON, gzipped, in base64url. The checksum in gzip shows when
 * a link was cut short or altered. The game is in the fragment, which no server logs.
 */

import { readGame, VERSION } from "./format.js";

/** @import { Game, SavedGame } from "./format.js" */

// Eight players who enter every throw need a quarter of this.
const LONGEST_LINK = 16_000;
export const DAMAGED = "This link is damaged, perhaps because it was cut short. Ask for it again.";
const TOO_NEW = "This link was made by a newer version of fivedice than this service runs.";

/**
 * What a link holds of a game. With a seed, the service can give the rest again.
 * @param {Game} game
 */
export function essenceOf({ ruleset, rules, players, seed, actions, turns, tray }) {
  return { ruleset, rules, players, ...(seed ? { seed, actions } : { turns, tray }) };
}

/** @param {SavedGame} saved */
export async function linkTo({ id, from = id, game }) {
  const json = new Blob([JSON.stringify({ ...essenceOf(game), from })]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("gzip")));
  const base64 = btoa(String.fromCharCode(...new Uint8Array(await packed.arrayBuffer())));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#shared/${VERSION}.${data}`, location.href).href;
}

/**
 * The game in a link, and what to know it by. If there is none, it throws an error in plain words.
 * @param {string} text what follows "#shared/", and any punctuation that a message put after it
 * @returns {Promise<{ game: Game, from: string }>}
 */
export async function readLink(text) {
  // gzip ends with a zero byte, and so the data always ends with an A.
  const [, version, data] = text.match(/^([1-9]\d*)\.([\w-]*A)?/) ?? [];
  if (Number(version) > VERSION) throw new Error(TOO_NEW);
  const content = data?.length <= LONGEST_LINK && (await unpack(data).catch(() => undefined));
  const game = readGame(content);
  if (!game) throw new Error(DAMAGED);
  // A link of version 1 does not name its game, but its checksum serves as well.
  return { game, from: String(content.from ?? data.slice(-16)) };
}

/** @param {string} data */
async function unpack(data) {
  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
