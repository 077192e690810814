/** Asks the browser not to delete the saved games, as Safari does after a week without a visit. */

import { redraw } from "../ui/shell.js";

export const keeping = {
  /** Whether the browser has not promised to keep the games. */
  isAtRisk: false,
  /** @type {(() => void) | undefined} opens the browser's own dialog, where it has one */
  install: undefined,
};

/** @param {Promise<boolean> | undefined} promised absent over plain HTTP */
async function note(promised) {
  const isKept = await promised?.catch(() => false);
  keeping.isAtRisk = !isKept && !matchMedia("(display-mode: standalone)").matches;
  redraw();
}

/** Some browsers ask their user, so call it when there is something to keep. */
export const askToKeep = () => note(navigator.storage?.persist?.());

note(navigator.storage?.persisted?.());
addEventListener("appinstalled", askToKeep);
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  keeping.install = () => {
    keeping.install = undefined;
    /** @type {Event & { prompt: () => void }} */ (event).prompt();
    redraw();
  };
  redraw();
});
