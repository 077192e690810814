/**
 * Links that hold a whole game: its JSON, gzipped, in base64url. The checksum in gzip shows when
 * a link was cut short or altered. The game is in the fragment, which no server logs.
 */

import { isGame, VERSION } from "./games.js";

/** @import { Game } from "./games.js" */

// Eight players who enter every throw need a fifth of this.
const LONGEST_LINK = 16_000;
const DAMAGED = "This link is damaged, perhaps because it was cut short. Ask for it again.";
const TOO_NEW = "This link was made by a newer version of fivedice than this service runs.";

/** @param {Game} game */
export async function linkTo(game) {
  const json = new Blob([JSON.stringify(game)]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("gzip")));
  const base64 = btoa(String.fromCharCode(...new Uint8Array(await packed.arrayBuffer())));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#shared/${VERSION}.${data}`, location.href).href;
}

/**
 * The game in a link. If there is none, it throws an error that says so in plain words.
 * @param {string} text what follows "#shared/"
 * @returns {Promise<Game>}
 */
export async function readLink(text) {
  const [version, data = ""] = text.split(".");
  if (Number(version) > VERSION) throw new Error(TOO_NEW);
  const isReadable = Number(version) === VERSION && data.length <= LONGEST_LINK;
  const game = isReadable ? await unpack(data).catch(() => undefined) : undefined;
  if (!isGame(game)) throw new Error(DAMAGED);
  const { ruleset, rules, players, seed, actions } = game;
  return { ruleset, rules, players, seed, actions };
}

/** @param {string} data */
async function unpack(data) {
  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
