/** Playing with dice on the screen, which the service deals from the game's seed. */

import { ask, askSolver, reasonOf } from "../api.js";
import { rulesToSolve } from "../rules/catalogue.js";
import { columnOf } from "../rules/columns.js";
import { button } from "../ui/controls.js";
import { keepOf, pickedUp, SLOTS, THROWS, throwsRow, toggled } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { openDialog } from "../ui/shell.js";
import { boxName, counted, plainName } from "../ui/words.js";
import { offerAnnouncement } from "./announcing.js";
import { askToWin } from "./coach.js";
import { dealOf, NOT_THROWN, turnsOf } from "./dealt-state.js";
import { Playback } from "./playback.js";
import { whyNot } from "./reasons.js";
import { extraMark, isFinished, nextPlayer, turnIn } from "./sums.js";

/** @import { GameState } from "contract" */
/** @import { Game, Turn } from "../store/format.js" */
/** @import { Match } from "./match.js" */
/** @import { Input } from "./tray.js" */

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
    if (!allHave("points")) this.replay();
    // A turn that was just written gets its throws from the reply.
    const isCurrent = game.deal?.options || (isFinished(layout, game.turns) && allHave("throws"));
    if (!allHave("points") || isCurrent) return;
    if (game.players.some(({ bot }) => bot)) this.#take(this.#askToPlay());
    else this.replay();
  }

  /** Has the service score the actions so far. */
  replay() {
    this.#take(ask("/v1/scorecards/play", replayOf(this.match.game)));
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
    return askToWin(game, (goal) => askSolver("/v1/scorecards/play", { ...body, goal }));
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
    const isToMove = turn && !game.players[turn.player].bot;
    const deal = isToMove ? dealOf(turn, actions.at(-1)?.keep, game.deal) : undefined;
    Object.assign(game, { actions, turns, deal });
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
    const { match } = this;
    if (!this.hand || player !== this.player || turnIn(this.turns[player], box)) return false;
    const option = this.options.find((one) => one.box === box);
    if (!option) {
      const reason = whyNot(this, box);
      return () =>
        openDialog({ title: boxName(match.layout, box), view: () => h("p", {}, reason) });
    }
    const write = () =>
      match.change((game) => {
        if (!game.deal?.options) return;
        const thrown = { box, throws: [game.deal], final: game.deal.rerollsLeft < THROWS - 1 };
        const extra = extraMark(match.layout, game.turns[player], thrown);
        game.turns[player].push({ box, points: option.points, extra });
        game.actions?.push({ box });
        game.deal = undefined;
      });
    return this.#deal.announceable?.includes(box)
      ? () => offerAnnouncement(match, option, write)
      : write;
  }

  get announced() {
    return this.#deal.announced;
  }

  /** Whether a reroll would leave no box to end the turn in. */
  get #mustAnnounce() {
    const isOpenLater = (/** @type {{ box: string }} */ { box }) =>
      !columnOf(this.match.layout, box).announced;
    return !this.announced && !this.options.some(isOpenLater);
  }

  /** @param {number} slot */
  tapDie(slot) {
    const hold = (/** @type {Game} */ { deal }) =>
      deal && Object.assign(deal, { held: toggled(deal.held, slot) });
    return Boolean(this.hand?.rerolls_left) && (() => this.match.adjust(hold));
  }

  get #throwDice() {
    const { isThrown, dice, held, rerollsLeft, announced } = this.#deal;
    const first = (/** @type {Game} */ game) => {
      game.deal = { ...(game.deal ?? NOT_THROWN), isThrown: true };
    };
    const again = (/** @type {Game} */ game) => {
      const announce = rerollsLeft === THROWS - 1 ? announced : undefined;
      game.actions?.push({ keep: keepOf({ dice, held }), announce });
      game.deal = {
        ...pickedUp({ dice, held }),
        isThrown,
        rerollsLeft: rerollsLeft - 1,
        announced,
      };
    };
    const mayReroll = this.hand?.rerolls_left && held.length < SLOTS.length && !this.#mustAnnounce;
    const mayThrow = !isThrown || mayReroll;
    return Boolean(mayThrow) && (() => this.match.commit(isThrown ? again : first));
  }

  get prompt() {
    const { refusal, delay } = this.unchecked ?? {};
    if (this.playback.frame) return this.playback.frame.text;
    if (refusal) return `This service cannot play on. ${reasonOf(refusal)}`;
    if (this.#isBotsTurn) return delay ?? "Thinking…";
    if (!this.#deal.isThrown) return "Throw the dice to begin the turn.";
    if (!this.hand) return delay ?? "Throwing…";
    if (this.announced) return `You announced ${plainName(this.match.layout, this.announced)}.`;
    if (!this.hand.rerolls_left) return "Choose a box.";
    if (this.#mustAnnounce) return "Tap a box, to write in it or to announce it.";
    const mayAnnounce = this.#deal.announceable?.length;
    return mayAnnounce
      ? "Hold dice, or tap a box to write or announce."
      : "Tap dice to hold them, or choose a box.";
  }

  aside() {
    const { isThrown, rerollsLeft } = this.#deal;
    return isThrown && h("span.soft", {}, `${counted(rerollsLeft, "throw")} left`);
  }

  recap() {
    const throws = this.playback.frame?.throws;
    return throws && throwsRow(throws);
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
