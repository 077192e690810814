/** Shows the screen that the address names. */

import { gameScreen } from "./game/screen.js";
import { linkScreen } from "./game/sharing.js";
import { openToday } from "./game/today.js";
import { homeScreen, pastScreen } from "./home/screens.js";
import { setupScreen } from "./home/setup.js";
import { askRulesets } from "./rules/catalogue.js";
import { tryScreen } from "./try/screen.js";
import { redraw, show } from "./ui/shell.js";

/** @type {(name: string, argument: string) => import("./ui/shell.js").Screen} */
function screenAt(name, argument) {
  if (name === "game") return gameScreen(argument);
  if (name === "shared") return linkScreen(argument);
  if (name === "score" || name === "new") return setupScreen(name === "score");
  if (name === "past") return pastScreen();
  return name === "try" ? tryScreen() : homeScreen();
}

function route() {
  const [, name, argument] = location.hash.match(/^#(\w*)\/?(.*)/) ?? [];
  if (name === "today") return location.replace(openToday());
  const screen = screenAt(name, argument);
  const { view } = screen;
  screen.view = () => {
    askRulesets(); // so that after any visit, a game can be started with no connection
    return view();
  };
  show(screen);
}

addEventListener("hashchange", route);
// Screens draw what is in storage, which another tab may change.
addEventListener("storage", redraw);
addEventListener("pageshow", redraw);
route();

// Over plain HTTP there is no service worker, and the page then needs a connection to open.
navigator.serviceWorker
  ?.register("play/worker.js", { scope: "play" })
  .then((registration) => registration.update())
  .catch(() => {});
