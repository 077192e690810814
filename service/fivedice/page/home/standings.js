/** How each name has done over the finished games. */

import { rulesName } from "../rules/catalogue.js";
import { select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";

/** @import { Summary } from "./summaries.js" */

/** @param {number[]} totals */
const meanOf = (totals) => totals.reduce((sum, total) => sum + total) / totals.length;

/** @param {Summary} summary */
const kindOf = ({ record }) => rulesName(record.game);

export function standingsTable() {
  let chosen = "";
  const choose = (/** @type {string} */ rules) => {
    chosen = rules;
    redraw();
  };

  /** @param {Summary[]} finished */
  function view(finished) {
    const kinds = [...new Set(finished.map(kindOf))];
    if (!kinds.includes(chosen)) chosen = "";
    const records = recordsOf(finished.filter((one) => !chosen || kindOf(one) === chosen));
    if (!records.length) return null;
    const headings = ["Name", "Games", "Wins", "Mean", "Best"];
    const rows = records.map(({ name, wins, totals }) => {
      const figures = [totals.length, wins, Math.round(meanOf(totals)), Math.max(...totals)];
      const cells = figures.map((figure) => h("td", {}, figure));
      return h("tr", {}, h("th.clip", { scope: "row" }, name), cells);
    });
    const head = h(
      "tr",
      {},
      headings.map((text) => h("th", { scope: "col" }, text)),
    );
    const options = [["", "All rules"], ...kinds.map((kind) => [kind, kind])];
    return h(
      "section.panel.stack",
      {},
      kinds.length > 1 && select({ "aria-label": "Which games count" }, options, chosen, choose),
      h("table.records", {}, h("thead", {}, head), h("tbody", {}, rows)),
    );
  }

  return { view };
}

/**
 * The most wins first. A shared win counts for each winner, and a game alone for no one.
 * @param {Summary[]} games
 */
function recordsOf(games) {
  /** @type {Map<string, { name: string, wins: number, totals: number[] }>} */
  const records = new Map();
  for (const { record: saved, totals = [] } of games) {
    for (const [player, { name }] of saved.game.players.entries()) {
      const key = name.normalize().toLowerCase();
      const record = records.get(key) ?? { name, wins: 0, totals: [] };
      record.totals.push(totals[player]);
      if (totals.length > 1 && totals[player] === Math.max(...totals)) record.wins++;
      records.set(key, record);
    }
  }
  return [...records.values()].sort(
    (a, b) => b.wins - a.wins || meanOf(b.totals) - meanOf(a.totals),
  );
}
