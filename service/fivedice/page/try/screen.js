/** "Try it": three calls of the API, each with the curl command that does the same. */

import { h } from "../ui/dom.js";
import { bunkoPanel } from "./bunko.js";
import { handPanel } from "./hand.js";
import { rollsPanel } from "./rolls.js";

/** @returns {import("../ui/shell.js").Screen} */
export function tryScreen() {
  const panels = [handPanel(), rollsPanel(), bunkoPanel()];
  const view = () =>
    h(
      "div.stack",
      {},
      h(
        "div.intro",
        {},
        h("h1", {}, "Try it"),
        h(
          "p.soft",
          {},
          "Each answer is one call of the API. Copy its command to make it yourself.",
        ),
      ),
      h(
        "div.panels",
        {},
        panels.map((panel) => panel.view()),
      ),
    );
  return { title: "Try it", view };
}
