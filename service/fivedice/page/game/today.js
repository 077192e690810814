/** Today's dice: one game whose seed is the date, so that it is the same for everyone. */

import { addGame, newGame, savedGames } from "../store/games.js";

const SEED_PREFIX = "today/";

/** The address of this browser's own game of today, which is started if there is none. */
export function openToday() {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");
  const own = savedGames().find(({ game, received }) => dayOf(game) === date && !received);
  const choices = { ruleset: "yahtzee", players: [{ name: "Player" }], seed: SEED_PREFIX + date };
  return own ? `#game/${own.key}` : addGame({ game: newGame(choices) });
}

/**
 * The date whose dice a game uses, if any.
 * @param {import("../store/format.js").Game} game
 */
export const dayOf = ({ seed }) => seed?.startsWith(SEED_PREFIX) && seed.slice(SEED_PREFIX.length);
