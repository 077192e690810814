/** Shows the screen that the address names. */

import { gameScreen } from "./game/screen.js";
import { linkScreen } from "./game/sharing.js";
import { openToday } from "./game/today.js";
import { homeScreen, pastScreen } from "./home/screens.js";
import { setupScreen } from "./home/setup.js";
import { tryScreen } from "./try/screen.js";
import { redraw, show } from "./ui/shell.js";

function route() {
  const [, name, argument] = location.hash.match(/^#(\w*)\/?(.*)/) ?? [];
  if (name === "today") location.replace(openToday());
  else if (name === "game") show(gameScreen(argument));
  else if (name === "shared") show(linkScreen(argument));
  else if (name === "score") show(setupScreen(true));
  else if (name === "new") show(setupScreen(false));
  else if (name === "past") show(pastScreen());
  else if (name === "try") show(tryScreen());
  else show(homeScreen());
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
