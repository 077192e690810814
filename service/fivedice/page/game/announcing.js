/** The dialog for a box that may be announced, which is to name it before the first reroll. */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { closeDialog, openDialog } from "../ui/shell.js";
import { boxName } from "../ui/words.js";

/**
 * @param {import("./match.js").Match} match
 * @param {import("contract").Option} option
 * @param {() => void} write ends the turn in that box
 */
export function offerAnnouncement(match, { box, points }, write) {
  const isAnnounced = match.game.deal?.announced === box;
  const flip = () => {
    closeDialog();
    match.adjust(({ deal }) => {
      if (deal?.announceable?.includes(box)) deal.announced = isAnnounced ? undefined : box;
    });
  };
  const writeNow = () => {
    closeDialog();
    write();
  };
  const view = () => [
    h("p.soft", {}, "If you announce this box and throw again, the turn must end in it."),
    h(
      "div.buttons",
      {},
      button(".button", writeNow, {}, `Write ${points} now`),
      button(
        ".button.primary",
        flip,
        { autofocus: true },
        isAnnounced ? "Take it back" : "Announce it",
      ),
    ),
  ];
  openDialog({ title: boxName(match.layout, box), view });
}
