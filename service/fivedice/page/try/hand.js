/** Set five dice, and see their verdict. */

import { ask } from "../api.js";
import { button, troubleView } from "../ui/controls.js";
import { die, faceKeys } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";
import { counted } from "../ui/words.js";
import { curlCommand } from "./call.js";

export function handPanel() {
  const dice = [5, 3, 5, 3, 3];
  let cursor = 0;

  /** @param {number} slot */
  function moveTo(slot) {
    cursor = slot % dice.length;
    redraw();
  }

  /** @param {number} face */
  function enter(face) {
    dice[cursor] = face;
    moveTo(cursor + 1);
  }

  /** @type {(face: number, slot: number) => import("../ui/dom.js").Tag} */
  const slotButton = (face, slot) => {
    const props = { "aria-label": `Die ${slot + 1}: ${face}`, "aria-current": slot === cursor };
    return button(".slot", () => moveTo(slot), props, die(face));
  };

  function view() {
    const call = ask("/v1/hands", { dice });
    return h(
      "section.panel.stack",
      {},
      h("div", {}, h("h2", {}, "Name a hand"), h("p.soft", {}, "Tap the faces to set the dice.")),
      h("div.felt", {}, h("div.dice", {}, dice.map(slotButton)), verdict(call.reply)),
      h("div.keypad", { "data-repeats": "faces" }, faceKeys(enter)),
      troubleView(call),
      curlCommand("/v1/hands", "-d", JSON.stringify({ dice })),
    );
  }

  return { view };
}

/** @param {import("contract").Verdict | undefined} reply */
function verdict(reply) {
  return h("output.verdict", {}, reply && `${reply.name}. ${counted(reply.points, "point")}`);
}
