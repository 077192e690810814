/** The tray: whose turn it is, the dice, the hint, and the controls for throwing. */

import { button, failureNotice } from "../ui/controls.js";
import { die, SLOTS, slotsOf } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { boxName } from "../ui/words.js";
import { badge } from "./players.js";

/** @import { Option } from "contract" */
/** @import { View } from "../ui/dom.js" */
/** @import { Choice } from "../ui/words.js" */
/** @import { Match } from "./match.js" */
/** @import { Frame } from "./playback.js" */

/** @typedef {(() => unknown) | false} MaybeAction */
/**
 * How a person takes a turn: with real dice, or with dice on the screen.
 * @typedef {object} Input
 * @property {number[]} dice as they lie; 0 for one that is still to be entered
 * @property {number[]} held the slots of the dice held
 * @property {Option[]} options the boxes that may be written now
 * @property {string} prompt what to do next
 * @property {{ key: number, slots: number[] }} [tumble] the dice last thrown, and which throw it was
 * @property {boolean} [isEntering]
 * @property {MaybeAction} undo
 * @property {(box: string) => void} write
 * @property {(slot: number) => MaybeAction} tapDie
 * @property {(key: string) => MaybeAction} actionFor
 * @property {() => View} aside what stands beside the player's name
 * @property {() => View} controls
 * @property {() => void} askCoach
 * @property {() => void} onChange
 */

/**
 * @param {Match} match
 * @param {Input} input
 * @param {Choice | undefined} best the choice to mark
 * @param {View} hint
 */
export function tray(match, input, best, hint) {
  const { frame } = match.playback;
  const player = frame?.player ?? match.state.turn?.player ?? 0;
  const { name } = match.state.players[player];
  const parts = frame || match.isBotsTurn ? botParts(match, frame) : personParts(input, best);
  return h(
    "section.tray",
    { "aria-label": "This turn" },
    failureNotice(match.failure, "Your game is safe."),
    h(
      "div.whose",
      {},
      h("h2", { "aria-live": "polite" }, badge(match.state, player), h("span.clip", {}, name)),
      parts.aside,
    ),
    h(
      "div.felt",
      {},
      h("div.dice", {}, parts.dice),
      h("p.prompt", { role: "status" }, parts.prompt),
    ),
    hint,
    parts.controls,
  );
}

/**
 * @param {Input} input
 * @param {Choice | undefined} best
 */
function personParts(input, best) {
  const marked = best?.action === "reroll" ? slotsOf(input.dice, best.keep, input.held) : [];
  const dice = SLOTS.map((slot) => {
    const face = input.dice[slot] ?? 0;
    const isHeld = input.held.includes(slot);
    const isMarked = marked.includes(slot);
    const props = {
      "aria-label": `Die ${slot + 1}: ${face || "empty"}${isMarked ? ", hint: hold" : ""}`,
      "aria-pressed": isHeld,
      class: isMarked && "hinted",
    };
    const tumbles = face > 0 && input.tumble?.slots.includes(slot);
    const picture = die(face, tumbles ? { key: input.tumble?.key, class: "thrown" } : {});
    return button(".slot", input.tapDie(slot), props, picture);
  });
  const spoken = input.dice.every(Boolean) && input.dice.join(" ");
  const prompt = [spoken && h("span.unseen", {}, `Dice ${spoken}. `), input.prompt];
  return { aside: input.aside(), dice, prompt, controls: input.controls() };
}

/**
 * @param {Match} match
 * @param {Frame | undefined} frame absent while the bot has not yet moved
 */
function botParts(match, frame) {
  const held = frame?.held ?? [];
  const dice = SLOTS.map((slot) => {
    const face = frame?.dice[slot] ?? 0;
    const props = {
      "aria-label": `Die ${slot + 1}: ${face || "empty"}`,
      "aria-pressed": held.includes(slot),
    };
    const key = `${frame?.player} ${frame?.throwNumber}`;
    const tumbles = frame && !frame.keep && !held.includes(slot);
    return button(".slot", false, props, die(face, { key, class: tumbles && "thrown" }));
  });
  const waiting = match.failure
    ? "This bot has yet to move."
    : "This bot is working out the rules. It moves when ready.";
  const skip = frame && (() => match.playback.skip());
  return {
    aside: frame && h("span.soft", {}, `Throw ${frame.throwNumber}`),
    dice,
    prompt: frame ? narration(frame) : waiting,
    controls: button(".button.first", skip, { key: "skip" }, "Skip ahead"),
  };
}

/** @param {Frame} frame */
function narration({ state, player, dice, keep, box }) {
  if (keep) return keep.length ? `Holds ${keep.join(" ")}.` : "Holds nothing.";
  if (!box) return `Throws ${dice.toSorted().join(" ")}.`;
  return `Writes ${state.players[player].card.boxes?.[box]} in ${boxName(state, box)}.`;
}
