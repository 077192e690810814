/**
 * What a saved game holds. Storage, links and files all come through here. Every later release
 * must read each version, and tests/page/stored has samples of them.
 */

import { laidOut, SLOTS, THROWS } from "../ui/dice.js";

/** @import { Action, GameState, Option, Rules, Seat } from "contract" */

/**
 * @typedef {object} Throw
 * @property {number[]} dice all five as they lie, with 0 for one that is not known yet
 * @property {number[]} held the slots, from 0, of those held for the next throw
 */
/**
 * One filled cell. It has its points, its dice or both.
 * @typedef {object} Turn
 * @property {string} box
 * @property {number} [points] absent until the referee has scored the dice
 * @property {boolean} [extra] whether it was five alike after their own box was filled
 * @property {Throw[]} [throws]
 * @property {boolean} [final] whether its one throw is the last of the turn, and not the first
 */
/**
 * Real dice that are entered, but not yet written in a box.
 * @typedef {{ player: number, throws: Throw[], final: boolean }} Tray
 */
/**
 * The dealt dice of the person to move.
 * @typedef {object} Deal
 * @property {number[]} dice
 * @property {number[]} held
 * @property {boolean} isThrown until then, the dice are not shown
 * @property {number} rerollsLeft
 * @property {string} [announced] the box that is named, or will be with the first reroll
 * @property {Option[]} [options] absent until the service has answered
 * @property {string[]} [announceable]
 */
/**
 * With real dice, `turns` is the game. With a seed, `actions` is, and the service's last reply
 * gave `turns` and `deal`.
 * @typedef {object} Game
 * @property {string} ruleset
 * @property {Rules} [rules]
 * @property {Seat[]} players
 * @property {Turn[][]} turns each player's, in the order in which they were played
 * @property {Tray} [tray]
 * @property {string} [seed]
 * @property {Action[]} [actions]
 * @property {Deal} [deal]
 * @property {string[]} [hints] the moves that a hint advised, which the review never calls mistakes
 */
/**
 * What the service said of the rules, which is enough to draw a card and add it up.
 * @typedef {Pick<GameState, "boxes" | "upper_bonus" | "extra_yahtzee" | "columns" | "difference">} Layout
 */
/** @typedef {Record<string, number>} Counts a number for each writer */
/**
 * A game at one moment, as storage, links and files all hold it. versions.js explains the counts.
 * @typedef {object} Snapshot
 * @property {number} version of the format
 * @property {string} id the game's, which is the same on every device
 * @property {string} saved when someone last changed it
 * @property {Counts} edits
 * @property {Counts} corrections
 * @property {Game} game
 * @property {Layout} [layout] absent from a link, and from version 1
 */
/**
 * What only this browser knows of a game.
 * @typedef {object} Local
 * @property {string} key where it is stored, and its address. Each version has its own.
 * @property {string} [writer] the name under which changes to this copy are counted
 * @property {string} [received] "link" or "file", if the game was started elsewhere
 * @property {{ hints?: boolean, winBar?: boolean, dice?: boolean }} [shows]
 */
/** @typedef {Snapshot & Local} SavedGame */

export const VERSION = 3;
/** It begins the id of a game that an earlier format left without one of its own. */
export const UNIDENTIFIED = "unidentified-";
export const MOST_PLAYERS = 8;

/** @typedef {(value: unknown) => boolean} Check */
/** @type {(type: string) => Check} */
const typed = (type) => (value) => typeof value === type;
/** @type {(check: Check) => Check} */
const maybe = (check) => (value) => value === undefined || check(value);
/** @type {(least: number, most?: number) => Check} */
const whole =
  (least, most = Infinity) =>
  (value) =>
    Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
/** @type {(check: Check, least?: number, most?: number) => Check} */
const list =
  (check, least = 0, most = Infinity) =>
  (value) =>
    Array.isArray(value) && whole(least, most)(value.length) && value.every(check);
/** @type {(checks: Record<string, Check>) => Check} */
const record = (checks) => (value) =>
  value instanceof Object &&
  Object.entries(checks).every(([key, check]) => check(Reflect.get(value, key)));

// These check only what the page relies on. The service checks the rest.
const text = typed("string");
const dice = list(whole(0, 6), SLOTS.length, SLOTS.length);
const throws = list(record({ dice, held: list(whole(0, SLOTS.length - 1)) }), 1, THROWS);
const action = record({ box: maybe(text), dice: maybe(dice), keep: maybe(list(whole(1, 6))) });
const turn = record({ box: text, points: maybe(whole(0)), throws: maybe(throws) });
const step = record({ threshold: whole(0), points: whole(0) });
const isOutline = record({
  ruleset: text,
  rules: maybe(record({ without: maybe(list(text)), boxes: maybe(list(record({ id: text }))) })),
  players: list(record({ name: text }), 1, MOST_PLAYERS),
  seed: maybe(text),
  actions: maybe(list(action)),
  turns: maybe(list(list(turn))),
  tray: maybe(record({ player: whole(0), throws })),
  deal: maybe(
    record({
      dice,
      held: list(whole(0, SLOTS.length - 1)),
      announced: maybe(text),
      options: maybe(list(record({ box: text }))),
      announceable: maybe(list(text)),
    }),
  ),
  hints: maybe(list(text)),
});
/** @type {Check} */
const counts = (value) => value instanceof Object && Object.values(value).every(whole(0));
const isRecord = record({
  version: whole(1, VERSION),
  id: (id) => text(id) && /^[\w-]+$/.test(String(id)),
  saved: (time) => text(time) && !Number.isNaN(Date.parse(String(time))),
  from: maybe((from) => text(from) && /^[\w-]+$/.test(String(from))),
  edits: maybe(counts),
  corrections: maybe(counts),
  layout: maybe(
    record({
      boxes: list(record({ id: text, name: text, scores: list(whole(0)) }), 1),
      upper_bonus: (bonus) =>
        !bonus || (step(bonus) && record({ steps: maybe(list(step)) })(bonus)),
      extra_yahtzee: record({ bonus: whole(0) }),
      columns: maybe(list(record({ id: text, name: text, times: whole(1) }), 1)),
      difference: maybe(record({ high: text, low: text })),
    }),
  ),
});

/**
 * A game of any version in today's form, or undefined if the value is none.
 * @param {unknown} value
 * @returns {Game | undefined}
 */
function readGame(value) {
  if (!isOutline(value)) return undefined;
  const { ruleset, rules, players, seed, actions, tray, deal, turns, hints } = /** @type {Game} */ (
    value
  );
  const played = turns ? { turns, tray } : actions && playedIn(actions, players.length);
  const isWhole =
    played?.turns.length === players.length &&
    played.turns.every((own) => new Set(own.map(({ box }) => box)).size === own.length) &&
    (played.tray?.player ?? 0) < players.length &&
    (seed ? actions : played.turns.flat().every((one) => one.throws || one.points !== undefined));
  if (!isWhole) return undefined;
  const dealt = seed ? { seed, actions, deal } : { tray: played.tray };
  return { ruleset, rules, players, turns: played.turns, ...dealt, hints };
}

/**
 * A record of any version in today's form, or undefined if the value is none.
 * @param {unknown} value
 * @returns {Omit<SavedGame, "key"> | undefined}
 */
export function readRecord(value) {
  const stored = /** @type {SavedGame & { from?: string }} */ (value);
  const game = isRecord(value) && readGame(stored.game);
  if (!game) return undefined;
  const { id, saved, edits, corrections, layout, writer, received, shows } = {
    ...stored,
    ...(stored.version < 3 && identified(stored)),
  };
  const snapshot = { version: VERSION, id, saved, edits, corrections, game, layout };
  return edits && corrections && { ...snapshot, writer, received, shows };
}

/**
 * Before version 3, a copy from a file had a time added to its id, and everyone's game of today's
 * dice had the same id.
 * @param {string} id
 * @param {string} mark tells this state of the game from others
 */
export const idBefore3 = (id, mark) =>
  id.startsWith("today-") ? UNIDENTIFIED + mark : id.replace(/(-\d{13})+$/, "");

/**
 * What a record from before version 3 lacks. A copy from a link named its game in `from`.
 * @param {{ id: string, saved: string, from?: string }} stored
 */
function identified({ id, saved, from }) {
  const time = Math.max(Date.parse(saved), 0);
  return {
    id: idBefore3(from ?? id, String(time)),
    // Nothing is known of its past, except that a later state may have corrected an earlier one.
    edits: { [`saved-${time}`]: 1 },
    corrections: { saved: time },
    received: from ? "link" : id.match(/-\d{13}$/) ? "file" : undefined,
  };
}

/**
 * Version 1 had only a list of actions, as does a link to a game with a seed. Its turns get their
 * points from the referee.
 * @param {Action[]} actions
 * @param {number} count of the players, who moved in order
 * @returns {Pick<Game, "turns" | "tray">}
 */
function playedIn(actions, count) {
  /** @type {Turn[][]} */
  const turns = Array.from({ length: count }, () => []);
  /** @type {{ dice: number[], keep?: number[] }[]} */
  let thrown = [];
  let player = 0;
  for (const { dice, keep, box } of actions) {
    if (keep && thrown.length) thrown[thrown.length - 1].keep = keep;
    if (dice) thrown.push({ dice });
    if (!box) continue;
    turns[player].push(thrown.length ? { box, throws: laidOut(thrown), final: !!dice } : { box });
    thrown = [];
    player = (player + 1) % count;
  }
  return {
    turns,
    tray: thrown.length ? { player, throws: laidOut(thrown), final: false } : undefined,
  };
}
