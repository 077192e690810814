/** Shows the screen that the address names. */

import { ApiError } from "./api.js";
import { gameScreen } from "./game/screen.js";
import { openShared } from "./game/sharing.js";
import { openToday } from "./game/today.js";
import { homeScreen } from "./home.js";
import { setupScreen } from "./setup.js";
import { keyOf } from "./store/games.js";
import { PREFIX } from "./store/storage.js";
import { tryScreen } from "./try/screen.js";
import { failureNotice } from "./ui/controls.js";
import { h } from "./ui/dom.js";
import { show } from "./ui/shell.js";

/** @import { Screen } from "./ui/shell.js" */

/**
 * The screen for an address, or another address to go to.
 * @param {string} hash
 * @returns {Screen | string | Promise<Screen | string>}
 */
function resolve(hash) {
  const [name, argument = ""] = hash.slice(1).split("/");
  if (name === "try") return tryScreen();
  if (name === "score") return setupScreen(true);
  if (name === "new") return setupScreen(false);
  if (name === "today") return openToday();
  if (name === "game") return gameScreen(argument);
  if (name === "shared") return openShared(argument);
  return homeScreen();
}

/**
 * @param {unknown} error
 * @returns {Screen}
 */
function errorScreen(error) {
  const mayPass = error instanceof ApiError && ![400, 422].includes(error.status);
  const view = () =>
    h(
      "div.narrow.stack",
      {},
      h("h1", {}, "That did not open"),
      failureNotice({ error, retry: mayPass ? route : undefined }),
      h("p", {}, "Your saved games are untouched. ", h("a", { href: "#" }, "Go to the start")),
    );
  return { title: "That did not open", view };
}

let latestVisit = 0;

async function route() {
  const visit = ++latestVisit;
  document.body.classList.add("loading");
  const next = await Promise.resolve(location.hash).then(resolve).catch(errorScreen);
  if (visit !== latestVisit) {
    if (typeof next !== "string") next.close?.();
  } else if (typeof next === "string") location.replace(next);
  else {
    document.body.classList.remove("loading");
    show(next);
  }
}

addEventListener("hashchange", route);
// Another tab may move the same game on, and this one must not write an older game over it.
addEventListener("storage", ({ key }) => {
  if (key === PREFIX + keyOf(location.hash.replace("#game/", ""))) route();
});
addEventListener("pageshow", ({ persisted }) => persisted && route());
route();
