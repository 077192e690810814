/** Playing with dice on the screen, which the service deals from the game's seed. */

import { ask, reasonOf } from "../api.js";
import { rulesToSolve } from "../rules/catalogue.js";
import { button } from "../ui/controls.js";
import {
  keepOf,
  laidAround,
  laidOut,
  pickedUp,
  SLOTS,
  slotsOf,
  THROWS,
  toggled,
} from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { askToWin } from "./coach.js";
import { Playback } from "./playback.js";
import { extraMark, isFinished, nextPlayer } from "./sums.js";

/** @import { GameState, PlayerState } from "contract" */
/** @import { Deal, Game, Layout, Turn } from "../store/format.js" */
/** @import { Match } from "./match.js" */
/** @import { Input } from "./tray.js" */

/** @type {Deal} */
const NOT_THROWN = { dice: SLOTS.map(() => 0), held: [], isThrown: false, rerollsLeft: THROWS - 1 };

/**
 * A request that replays a game. It moves no bot, and so needs no table.
 * @param {Game} game
 */
function replayOf({ ruleset, rules, players, seed, actions }) {
  return { ruleset, rules, players: players.map(() => ({ name: "Player" })), seed, actions };
}

/** @implements {Input} */
export class DealtDice {
  playback = new Playback();
  /** @type {Input["marked"]} */
  marked = [];
  /**
   * Why the service has not yet answered the last move, or undefined if it has.
   * @type {import("../api.js").Trouble | undefined}
   */
  unchecked;

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
  }

  follow() {
    const { game, layout } = this.match;
    const allHave = (/** @type {keyof Turn} */ key) =>
      game.turns.flat().every((turn) => turn[key] !== undefined);
    this.unchecked = undefined;
    // The cards of a game that has just arrived need not wait for a bot's table.
    if (!allHave("points")) this.#take(ask("/v1/scorecards/play", replayOf(game)));
    // A turn that was just written gets its throws from the reply.
    const isCurrent = game.deal?.options || (isFinished(layout, game.turns) && allHave("throws"));
    if (allHave("points") && !isCurrent) this.#take(this.#askToPlay());
  }

  /** @param {import("../api.js").Answer<GameState>} answer */
  #take({ reply, ...trouble }) {
    if (reply) this.#accept(reply);
    else this.unchecked = trouble;
  }

  #askToPlay() {
    const { game } = this.match;
    const players = game.players.map(({ bot }) => ({ name: "Player", bot }));
    const body = { ...replayOf(game), ...rulesToSolve(game), players };
    return askToWin(game, (goal) => ask("/v1/scorecards/play", { ...body, goal }));
  }

  /** @param {GameState} state */
  #accept({ actions, players, turn }) {
    const { match } = this;
    const { game, layout } = match;
    const turns = players.map((player) => turnsOf(layout, player));
    if (actions.length > (game.actions?.length ?? 0)) {
      this.playback.start(layout, game.turns, turns);
      match.forgetHistory();
    }
    const keep = actions.at(-1)?.keep;
    const {
      dice: before,
      held,
      isThrown,
    } = game.deal ?? { ...NOT_THROWN, isThrown: Boolean(keep) };
    const dice = laidAround(before, held, turn?.dice ?? []);
    const deal = turn &&
      !game.players[turn.player].bot && {
        dice,
        held: slotsOf(dice, keep ?? [], held),
        isThrown,
        rerollsLeft: turn.rerolls_left,
        options: turn.options,
      };
    Object.assign(game, { actions, turns, deal: deal || undefined });
    match.store();
  }

  get #deal() {
    const { deal } = this.match.game;
    return deal?.isThrown && !this.playback.frame ? deal : NOT_THROWN;
  }

  get #isBotsTurn() {
    return Boolean(this.match.game.players[this.player].bot);
  }

  get turns() {
    return this.playback.frame?.turns ?? this.match.game.turns;
  }

  get player() {
    return this.playback.frame?.player ?? nextPlayer(this.match.game);
  }

  get thrown() {
    return this.playback.frame ?? this.#deal;
  }

  get hand() {
    const { dice, rerollsLeft, options } = this.#deal;
    return options && { dice: dice.toSorted(), rerolls_left: rerollsLeft };
  }

  get options() {
    return this.#deal.options ?? [];
  }

  /** @param {import("./entries.js").Cell} cell */
  tapCell({ player, box }) {
    const option = player === this.player && this.options.find((one) => one.box === box);
    const write = (/** @type {Game} */ game) => {
      if (!option || !game.deal?.options) return;
      const extra = extraMark(this.match.layout, game.turns[player], [game.deal]);
      game.turns[player].push({ box, points: option.points, extra });
      game.actions?.push({ box });
      game.deal = undefined;
    };
    return Boolean(option) && (() => this.match.change(write));
  }

  /** @param {number} slot */
  tapDie(slot) {
    const hold = (/** @type {Game} */ { deal }) =>
      deal && Object.assign(deal, { held: toggled(deal.held, slot) });
    return Boolean(this.hand?.rerolls_left) && (() => this.match.adjust(hold));
  }

  get #throwDice() {
    const { isThrown, dice, held, rerollsLeft } = this.#deal;
    const first = (/** @type {Game} */ game) => {
      game.deal = { ...(game.deal ?? NOT_THROWN), isThrown: true };
    };
    const again = (/** @type {Game} */ game) => {
      game.actions?.push({ keep: keepOf({ dice, held }) });
      game.deal = { ...pickedUp({ dice, held }), isThrown, rerollsLeft: rerollsLeft - 1 };
    };
    const mayThrow = !isThrown || (this.hand?.rerolls_left && held.length < SLOTS.length);
    return Boolean(mayThrow) && (() => this.match.commit(isThrown ? again : first));
  }

  get prompt() {
    const { refusal, delay } = this.unchecked ?? {};
    if (this.playback.frame) return this.playback.frame.text;
    if (refusal) return `This service cannot play on. ${reasonOf(refusal)}`;
    if (this.#isBotsTurn) return delay ?? "Thinking…";
    if (!this.#deal.isThrown) return "Throw the dice to begin the turn.";
    if (!this.hand) return delay ?? "Throwing…";
    return this.hand.rerolls_left ? "Tap dice to hold them, or choose a box." : "Choose a box.";
  }

  aside() {
    const { isThrown, rerollsLeft } = this.#deal;
    return isThrown && h("span.soft", {}, `${counted(rerollsLeft, "throw")} left`);
  }

  /** It is one button throughout, so that it keeps the focus while the bots move. */
  controls() {
    const props = { "aria-keyshortcuts": "T" };
    const skip = this.playback.frame && (() => this.playback.skip());
    if (this.#isBotsTurn) return button(".button", skip, props, "Skip ahead");
    const label = this.#deal.isThrown ? "Throw again" : "Throw";
    return button(".button.primary", this.#throwDice, props, label);
  }
}

/**
 * @param {Layout} layout
 * @param {PlayerState} player
 * @returns {Turn[]}
 */
function turnsOf(layout, { turns, card }) {
  return turns.map(({ box, throws: logged = [] }, index) => {
    const throws = laidOut(logged);
    const earlier = turns.slice(0, index).map((turn) => ({ box: turn.box }));
    return {
      box,
      points: card.boxes?.[box] ?? 0,
      extra: extraMark(layout, earlier, throws),
      throws,
    };
  });
}
