/** One cell of the sheet or of a card. */

import { columnOf, nextBox } from "../rules/columns.js";
import { extraName } from "../rules/words.js";
import { isSame } from "../store/storage.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { boxName } from "../ui/words.js";
import { turnIn } from "./sums.js";

/** @import { Box } from "contract" */
/** @import { View } from "../ui/dom.js" */
/** @import { Scores } from "./sheet.js" */

const UNSCORED = "…";

/**
 * A cell is a button even while it cannot be used, so that it keeps the focus when it is written.
 * @param {Scores} scores
 * @param {number} player
 * @param {Box} box
 * @param {View} [name] the box's, where no row heading gives it
 */
export function cellView({ players, turns, layout, input, current, hinted }, player, box, name) {
  const cell = { player, box: box.id };
  const turn = turnIn(turns[player], box.id);
  const option = player === current && input?.options.find((one) => one.box === box.id);
  const bonus = option ? option.upper_bonus + option.yahtzee_bonus : 0;
  const isMarked = input?.marked.some((other) => isSame(other, cell));
  const isHinted = option && hinted === box.id;
  const next = nextBox(columnOf(layout, box.id), turns[player]);
  const isAnnounced = player === current && input?.announced === box.id;
  const score = option ? option.points : turn && (turn.points ?? UNSCORED);
  const spoken = [
    `${players[player].name}, ${boxName(layout, box.id)}: ${score ?? "open"}${bonus ? ` +${bonus} bonus` : ""}`,
    option && "to write",
    next === box.id && "next in its column",
    isAnnounced && "announced",
    score === UNSCORED && "not scored yet",
    turn?.extra && `extra ${extraName(layout)}`,
    isMarked && "cannot be right",
    isHinted && "hint",
  ];
  const classes = {
    filled: turn,
    offered: option,
    next: next === box.id,
    waits: next && next !== box.id && !turn,
    announced: isAnnounced,
    zero: score === 0,
    extra: turn?.extra,
    marked: isMarked,
    hinted: isHinted,
    moving: isSame(input?.moving, cell),
  };
  const props = {
    "aria-label": spoken.filter(Boolean).join(", "),
    class: Object.entries(classes)
      .flatMap(([key, isOn]) => (isOn ? key : []))
      .join(" "),
  };
  const value = h("span.score", {}, score, bonus > 0 && h("small", {}, ` +${bonus}`));
  return button(".box", input?.tapCell(cell), props, name, " ", value);
}
