/** Today's dice: one game whose seed is the date, so that it is the same for everyone. */

import { loadGame, saveGame } from "../store/games.js";

const SEED_PREFIX = "today/";

/** The address of today's game, which is started unless this browser has it already. */
export function openToday() {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");
  const id = `today-${date}`;
  if (!loadGame(id)) {
    const players = [{ name: "Player" }];
    saveGame(id, { ruleset: "yahtzee", players, seed: SEED_PREFIX + date, actions: [] });
  }
  return `#game/${id}`;
}

/**
 * The date whose dice a game uses, if any.
 * @param {import("../store/games.js").Game} game
 */
export const dayOf = ({ seed }) => seed?.startsWith(SEED_PREFIX) && seed.slice(SEED_PREFIX.length);
