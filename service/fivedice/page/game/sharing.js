/** Shares a game as a link, and opens such a link. */

import { reasonOf } from "../api.js";
import { gameList } from "../home/list.js";
import { askLayout } from "../rules/catalogue.js";
import { addGame, savedGames } from "../store/games.js";
import { DAMAGED, essenceOf, linkTo, readLink } from "../store/links.js";
import { isSame } from "../store/storage.js";
import { button, copyBox, deadEnd, troubleView } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openDialog, redraw } from "../ui/shell.js";

/** @param {import("./match.js").Match} match */
export async function share(match) {
  const link = await linkTo(match.record);
  // It rejects when the user closes the device's own dialog, which needs no message.
  const send = () => navigator.share({ url: link }).catch(() => {});
  const view = () => [
    h("p.soft", {}, "The link holds the game as it stands now. Whoever opens it gets a copy."),
    copyBox("Link", link),
    "share" in navigator && button(".button.primary", send, {}, "Send the link"),
  ];
  openDialog({ title: "Share this game", view });
}

/**
 * Saves the game in a link beside this browser's own, and goes to it.
 * @param {string} text what follows "#shared/"
 * @returns {import("../ui/shell.js").Screen}
 */
export function linkScreen(text) {
  /** @type {Awaited<ReturnType<typeof readLink>> | undefined} */
  let link;
  let failure = "";
  let wantsCopy = false;
  readLink(text)
    .then((content) => (link = content))
    .catch((error) => (failure = error.message))
    .then(redraw);

  /** @param {string} address */
  function goTo(address) {
    link = undefined;
    location.replace(address);
    return null;
  }

  function view() {
    if (!link) return failure && deadEnd(failure);
    const { game, from } = link;
    const games = savedGames();
    const kin = games.filter((saved) => from === saved.id || from === saved.from);
    const same = kin.find((saved) => isSame(essenceOf(saved.game), essenceOf(game)));
    if (same) return goTo(`#game/${same.id}`);
    if (kin.length && !wantsCopy) return askWhich(kin);
    const { reply: layout, refusal, delay } = askLayout(game);
    if (refusal)
      return deadEnd(`This service cannot play the game in this link. ${reasonOf(refusal)}`);
    if (!layout)
      return h("div.narrow.stack", {}, h("h1", {}, "Opening the link"), troubleView({ delay }));
    const fits = game.turns.flat().every(({ box }) => layout.boxes.some(({ id }) => id === box));
    return fits ? goTo(addGame({ game, layout, from })) : deadEnd(DAMAGED);
  }

  /** @param {import("../store/format.js").SavedGame[]} kin */
  function askWhich(kin) {
    const copy = () => {
      wantsCopy = true;
      redraw();
    };
    return h(
      "div.narrow.stack",
      {},
      h("h1", {}, "You have this game already"),
      h("p.soft", {}, "The link may show it at another point than your own does."),
      gameList("Carry on with yours", kin),
      button(".button", copy, {}, "Open the link as another copy"),
    );
  }

  return { title: "A shared game", view };
}
