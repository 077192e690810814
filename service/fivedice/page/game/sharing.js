/** Shares a game as a link, and opens such a link. */

import { ApiError } from "../api.js";
import { randomId, savedGames, saveGame } from "../store/games.js";
import { linkTo, readLink } from "../store/links.js";
import { button, copyBox } from "../ui/controls.js";
import { draw, h } from "../ui/dom.js";
import { replay } from "./match.js";

/** @import { Game } from "../store/games.js" */

/** @param {Game} game */
export async function share(game) {
  const link = await linkTo(game);
  if (document.querySelector("dialog")) return;
  // It rejects when the user closes the device's own dialog, which needs no message.
  const send = () => navigator.share({ url: link }).catch(() => {});
  const dialog = document.createElement("dialog");
  dialog.ariaLabel = "Share this game";
  dialog.onclose = () => dialog.remove();
  draw(dialog, [
    h(
      "form.stack",
      { method: "dialog" },
      h("h2", {}, "Share this game"),
      h("p.soft", {}, "The link holds the game as it stands now. Whoever opens it gets a copy."),
      copyBox("Link", link),
      "share" in navigator && button(".button.primary", send, {}, "Send the link"),
      h("button.button", { type: "submit" }, "Done"),
    ),
  ]);
  document.body.append(dialog);
  addEventListener("hashchange", () => dialog.close(), { once: true });
  dialog.showModal();
}

/**
 * Saves the game in a link beside this browser's own, and returns its address.
 * @param {string} text what follows "#shared/"
 */
export async function openShared(text) {
  const game = await readLink(text);
  const same = savedGames().find((saved) => isSameGame(saved.game, game));
  if (same) return `#game/${same.id}`;
  const state = await replay(game).catch((error) => {
    if (!(error instanceof ApiError && [400, 422].includes(error.status))) throw error;
    throw new Error(`This service cannot play the game in this link. ${error.message}`);
  });
  const id = randomId();
  saveGame(id, game, state);
  return `#game/${id}`;
}

/** @type {(one: Game, other: Game) => boolean} */
function isSameGame(one, other) {
  const text = (/** @type {Game} */ game) =>
    JSON.stringify([game.ruleset, game.rules, game.players, game.seed, game.actions]);
  return text(one) === text(other);
}
