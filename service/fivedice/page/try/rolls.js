/** Paste or open a roll file, choose the dice to throw again, and see the three rolls. */

import { request } from "../api.js";
import { button, failureNotice } from "../ui/controls.js";
import { diceRow, die, toggled } from "../ui/dice.js";
import { fieldOf, h } from "../ui/dom.js";
import { curlCommand, LatestCall } from "./call.js";

const ROLL_NAMES = ["First", "Second", "Final"];

export function rollsPanel() {
  /**
   * A file is sent as its bytes, so that the service finds its encoding.
   * @type {string | File}
   */
  let source = "4 3 2 5 5 1 1 3 2 4 5 6 1 6 3";
  // For each reroll, the positions of the dice that it replaces, counted from 1.
  let rerolls = [[5], []];
  /** @type {LatestCall<string>} */
  const call = new LatestCall();

  function path() {
    const query = rerolls.flatMap((positions, index) =>
      positions.length ? `reroll${index + 1}=${positions.toSorted()}` : [],
    );
    return query.length ? `/v1/verdict?${query.join("&")}` : "/v1/verdict";
  }

  function judge() {
    const headers = { "Content-Type": "text/plain" };
    call.run(() => request(path(), { method: "POST", headers, body: source }));
  }

  /** @param {string | File} next */
  function setSource(next) {
    source = next;
    rerolls = [[], []];
    judge();
  }

  /** @param {Event} event */
  function openFile(event) {
    const field = fieldOf(event);
    if (field.files?.[0]) setSource(field.files[0]);
    field.value = ""; // so that the same file can be opened again
  }

  /** @type {(line: string, roll: number) => import("../ui/dom.js").Tag} */
  function rollRow(line, roll) {
    const dice = Array.from(line.match(/\d/g) ?? [], Number);
    const buttons = dice.map((face, slot) => {
      const toggle = () => {
        rerolls[roll] = toggled(rerolls[roll], slot + 1);
        judge();
      };
      const label = `${ROLL_NAMES[roll]} roll, die ${slot + 1}: ${face}. Throw it again`;
      const props = { "aria-label": label, "aria-pressed": rerolls[roll]?.includes(slot + 1) };
      return button(".slot", toggle, props, die(face));
    });
    const row = roll < rerolls.length ? h("div.dice", {}, buttons) : diceRow(dice);
    return h("div.roll", {}, h("span", {}, ROLL_NAMES[roll]), row);
  }

  function view() {
    const lines = call.reply?.trim().split("\n");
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
          value: source instanceof File ? "" : source,
          placeholder: source instanceof File ? source.name : "Paste 15 values",
          oninput: (/** @type {Event} */ event) => setSource(fieldOf(event).value),
        }),
        h("label.button", {}, "Open", h("input.unseen", { type: "file", onchange: openFile })),
      ),
      lines &&
        h("div.felt", {}, lines.slice(0, -1).map(rollRow), h("output.verdict", {}, lines.at(-1))),
      failureNotice(call.failure),
      source instanceof File
        ? curlCommand(path(), "--data-binary", `@${source.name}`)
        : curlCommand(path(), "--data-raw", source),
    );
  }

  judge();
  return { view };
}
