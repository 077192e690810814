/** The dialog that corrects a die. */

import { button } from "../ui/controls.js";
import { die, faceKeys, THROW_NAMES } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { closeDialog, openDialog, redraw } from "../ui/shell.js";
import { correctDie, rescore } from "./entries.js";

/** @import { Game, Throw } from "../store/format.js" */
/** @import { Match } from "./match.js" */

/**
 * Corrects one die of a turn, or of the tray.
 * @param {Match} match
 * @param {(game: Game) => { throws?: Throw[], final?: boolean, box?: string } | undefined} find
 * @param {[index: number, slot: number]} [chosen] a throw, and one of its dice
 */
export function correctDice(match, find, chosen) {
  const enter = (/** @type {number} */ face) => {
    closeDialog();
    match.change((game) => {
      const turn = find(game);
      if (!chosen || turn?.throws?.[chosen[0]]?.dice[chosen[1]] === face || !turn?.throws) return;
      correctDie(turn.throws, ...chosen, face);
      if (turn.box) rescore(/** @type {import("../store/format.js").Turn} */ (turn));
    });
  };

  function view() {
    const { throws = [], final } = find(match.game) ?? {};
    const rows = throws.map(({ dice }, index) => {
      const name = final ? "Final dice" : THROW_NAMES[index];
      const buttons = dice.map((face, slot) => {
        const choose = () => {
          chosen = [index, slot];
          redraw();
        };
        const isChosen = chosen?.[0] === index && chosen[1] === slot;
        const props = {
          "aria-label": `${name}, die ${slot + 1}: ${face || "empty"}`,
          "aria-current": isChosen,
        };
        return button(".slot", face > 0 && choose, props, die(face));
      });
      return h("div.roll", {}, h("span", {}, name), h("div.dice", {}, buttons));
    });
    return [
      h("div.felt", {}, rows),
      h("p.soft", {}, chosen ? "Now tap the face that it showed." : "Tap the die that is wrong."),
      h("div.keypad", {}, faceKeys(Boolean(chosen) && enter)),
    ];
  }

  openDialog({ title: "Correct a die", view });
}
