/** Paste or open a roll file, choose the dice to throw again, and see the three rolls. */

import { askFor } from "../api.js";
import { button, fileButton, troubleView } from "../ui/controls.js";
import { diceRow, die, toggled } from "../ui/dice.js";
import { fieldOf, h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";
import { curlCommand, VERBATIM } from "./call.js";

const ROLL_NAMES = ["First", "Second", "Final"];

export function rollsPanel() {
  /**
   * A file is sent as its bytes, so that the service finds its encoding.
   * @type {string | File}
   */
  let source = "4 3 2 5 5 1 1 3 2 4 5 6 1 6 3";
  // For each reroll, the positions of the dice that it replaces, counted from 1.
  let rerolls = [[5], []];
  let version = 0;
  /**
   * The rolls of this source, which stay in place while those of another reroll are fetched.
   * @type {string[] | undefined}
   */
  let rolls;

  function path() {
    const query = rerolls.flatMap((positions, index) =>
      positions.length ? `reroll${index + 1}=${positions.toSorted()}` : [],
    );
    return query.length ? `/v1/verdict?${query.join("&")}` : "/v1/verdict";
  }

  /** @param {string | File} next */
  function setSource(next) {
    source = next;
    version++;
    rerolls = [[], []];
    rolls = undefined;
    redraw();
  }

  /** @type {(line: string, roll: number) => import("../ui/dom.js").Tag} */
  function rollRow(line, roll) {
    const dice = Array.from(line.match(/\d/g) ?? [], Number);
    const buttons = dice.map((face, slot) => {
      const toggle = () => {
        rerolls[roll] = toggled(rerolls[roll], slot + 1);
        redraw();
      };
      const label = `${ROLL_NAMES[roll]} roll, die ${slot + 1}: ${face}. Throw it again`;
      const props = { "aria-label": label, "aria-pressed": rerolls[roll]?.includes(slot + 1) };
      return button(".slot", toggle, props, die(face));
    });
    const row = roll < rerolls.length ? h("div.dice", {}, buttons) : diceRow(dice);
    return h("div.roll", {}, h("span", {}, ROLL_NAMES[roll]), row);
  }

  function view() {
    const headers = { "Content-Type": "text/plain" };
    /** @type {import("../api.js").Answer<string>} */
    const call = askFor(path(), { method: "POST", headers, body: source }, version);
    const lines = call.reply?.trim().split("\n");
    rolls = lines?.slice(0, -1) ?? rolls;
    return h(
      "section.panel.stack",
      {},
      h(
        "div",
        {},
        h("h2", {}, "Replay a roll file"),
        h("p.soft", {}, "Its 15 values are dealt from the left. Tap dice to throw them again."),
      ),
      h(
        "div.row",
        {},
        h("textarea", {
          "aria-label": "Roll text",
          rows: 2,
          ...VERBATIM,
          value: source instanceof File ? "" : source,
          placeholder: source instanceof File ? source.name : "Paste 15 values",
          oninput: (/** @type {Event} */ event) => setSource(fieldOf(event).value),
        }),
        fileButton("Open", setSource),
      ),
      rolls &&
        h(
          "div.felt",
          { "aria-busy": !lines },
          rolls.map(rollRow),
          h("output.verdict", {}, lines?.at(-1)),
        ),
      troubleView(call),
      source instanceof File
        ? curlCommand(path(), "--data-binary", `@${source.name}`)
        : curlCommand(path(), "--data-raw", source),
    );
  }

  return { view };
}
