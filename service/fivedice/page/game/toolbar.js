/** The buttons in the header of a game. */

import { preferences, setPreference } from "../store/preferences.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";
import { once } from "./once.js";
import { share } from "./sharing.js";

/**
 * @param {import("./match.js").Match} match
 * @param {import("./tray.js").Input} input
 */
export function toolbar(match, input) {
  /** @type {(name: "hints" | "winBar", label: string) => import("../ui/dom.js").View} */
  const toggle = (name, label) => {
    const flip = () => {
      setPreference(name, !preferences[name]);
      input.askCoach();
      redraw();
    };
    return button(".tool", flip, { "aria-pressed": preferences[name] }, label);
  };
  const { finished } = match.state;
  return h(
    "div.tools",
    {},
    !(finished && match.game.seed) &&
      button(".tool", once("undo", input.undo), { "aria-keyshortcuts": "U" }, "Undo"),
    !finished && toggle("hints", "Hints"),
    !finished && match.goal === "win" && toggle("winBar", "Win bar"),
    button(".tool", () => share(match.game), {}, "Share"),
  );
}
