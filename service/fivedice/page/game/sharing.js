/** Shares a game as a link, and opens such a link. */

import { reasonOf } from "../api.js";
import { gameList } from "../home/list.js";
import { summariesOf } from "../home/summaries.js";
import { askLayout } from "../rules/catalogue.js";
import { loadGame, receive, savedGames } from "../store/games.js";
import { askToKeep } from "../store/keeping.js";
import { DAMAGED, linkTo, readLink } from "../store/links.js";
import { hasSameEntries } from "../store/versions.js";
import { button, copyBox, deadEnd, troubleView } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openDialog, redraw } from "../ui/shell.js";

const OUTCOMES = {
  known: "Your copy is newer than the link, and stays as it is.",
  later: "The link is newer than your copy was, and has brought it up to date.",
  version: "The link took it another way than you did, so both versions are kept. It counts once.",
};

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
 * Stores the game in a link. It goes straight to it, unless this browser had it in another state.
 * @param {string} text what follows "#shared/"
 * @returns {import("../ui/shell.js").Screen}
 */
export function linkScreen(text) {
  /** @type {import("../store/format.js").Snapshot | undefined} */
  let link;
  /** @type {ReturnType<typeof receive> | undefined} */
  let received;
  let failure = "";
  readLink(text)
    .then((content) => (link = content))
    .catch((error) => (failure = error.message))
    .then(redraw);

  function view() {
    if (!link) return failure && deadEnd(failure);
    const { game } = link;
    const { reply: layout, refusal, delay } = askLayout(game);
    if (refusal)
      return deadEnd(`This service cannot play the game in this link. ${reasonOf(refusal)}`);
    if (!layout)
      return h("div.narrow.stack", {}, h("h1", {}, "Opening the link"), troubleView({ delay }));
    const fits = game.turns.flat().every(({ box }) => layout.boxes.some(({ id }) => id === box));
    if (!fits) return deadEnd(DAMAGED);
    if (!received) askToKeep();
    received ??= receive({ ...link, layout }, "link");
    const { key, outcome } = received;
    const ours = loadGame(key);
    if (outcome === "new" || (outcome === "known" && ours && hasSameEntries(ours.game, game))) {
      link = undefined;
      location.replace(`#game/${key}`);
      return null;
    }
    const versions = summariesOf(savedGames().filter(({ id }) => id === ours?.id));
    const [opened, others] = [true, false].map((is) =>
      versions.filter(({ record }) => (record.key === key) === is),
    );
    return h(
      "div.narrow.stack",
      {},
      h("h1", {}, "You have this game already"),
      h("p.soft", {}, OUTCOMES[outcome]),
      gameList(outcome === "version" ? "From the link" : "Open it", opened),
      gameList("Already here", others),
    );
  }

  return { title: "A shared game", view };
}
