/** The screen of one game: its cards and tray while it is played, and then its review. */

import { listRulesets } from "../api.js";
import { Review } from "../review/review.js";
import { keyOf, loadGame } from "../store/games.js";
import { preferences } from "../store/preferences.js";
import { isUnsaved } from "../store/storage.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/shell.js";
import { sharedCard, singleCard } from "./card.js";
import { Coach } from "./coach.js";
import { hintView } from "./hint.js";
import { Match, replay } from "./match.js";
import { once } from "./once.js";
import { lastBox, latestTurns, playerTabs, winBar } from "./players.js";
import { RealDice } from "./real-dice.js";
import { ScreenDice } from "./screen-dice.js";
import { dayOf } from "./today.js";
import { toolbar } from "./toolbar.js";
import { tray } from "./tray.js";

/** @import { Ruleset } from "contract" */
/** @import { Screen } from "../ui/shell.js" */

// From this width, every player's card fits beside the tray.
const wide = matchMedia("(min-width: 60rem)");
wide.addEventListener("change", redraw);

/** @param {string} id */
export async function gameScreen(id) {
  const saved = loadGame(id);
  if (!saved) {
    throw new Error(
      "This browser has no such game. To send a game to someone, use its Share button.",
    );
  }
  const [state, rulesets] = await Promise.all([replay(saved.game), listRulesets()]);
  const ruleset = rulesets.find((candidate) => candidate.id === state.ruleset);
  return new GameScreen(new Match(id, saved.game, state), ruleset);
}

/** @implements {Screen} */
class GameScreen {
  /**
   * Another player's card, which a narrow screen shows until the dice change.
   * @type {{ player: number, dice: string } | undefined}
   */
  #viewed;
  /** @type {Review | undefined} */
  #review;

  /**
   * @param {Match} match
   * @param {Ruleset | undefined} ruleset
   */
  constructor(match, ruleset) {
    const { game } = match;
    const day = dayOf(game);
    const rules = `${ruleset?.name ?? game.ruleset}${game.rules ? ", with house rules" : ""}`;
    const boxes = [...(ruleset?.rules.boxes ?? []), ...(game.rules?.boxes ?? [])];
    const throwMatters = boxes.some((box) => box.also?.some((way) => way.throw));
    this.title = day ? `Dice of ${day}` : rules;
    this.match = match;
    this.coach = new Coach(match);
    /** @type {import("./tray.js").Input} */
    this.input = game.seed
      ? new ScreenDice(match, this.coach)
      : new RealDice(match, this.coach, throwMatters);
    match.onChange = () => this.#onChange();
    if (match.state.finished) this.#review = new Review(match);
    if (match.isBotsTurn) match.send(game.actions);
  }

  #onChange() {
    this.#viewed = undefined;
    this.#review = this.match.state.finished ? new Review(this.match) : undefined;
    this.input.onChange();
    redraw();
    if (this.#review) scrollTo(0, 0);
    // A box that was written is no longer a button, so the focus needs a new place.
    if (document.activeElement === document.body) {
      const next = document.querySelector(this.#review ? "main" : ".tray .first");
      if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    }
  }

  close() {
    this.match.close();
  }

  tools() {
    return toolbar(this.match, this.input);
  }

  /** @param {string} key */
  onKey(key) {
    if (document.querySelector("dialog")) return;
    const action = key === "u" ? once("undo", this.input.undo) : this.input.actionFor(key);
    if (action) action();
  }

  view() {
    const warning = "This browser will not store the game. Use Share, and keep the link.";
    return [
      isUnsaved(keyOf(this.match.id)) && h("p.notice", { role: "alert" }, warning),
      this.#review?.view(this.title) ?? this.#playView(),
    ];
  }

  #playView() {
    const { match, input, coach } = this;
    const { frame } = match.playback;
    const state = frame?.state ?? match.state;
    const player = frame?.player ?? state.turn?.player ?? 0;
    const advice = preferences.hints && !frame && !input.isEntering ? coach.advice : [];
    const best = advice.at(0);
    const offer = {
      player,
      options: frame ? [] : input.options,
      hinted: best?.action === "score" ? best.box : undefined,
      write: (/** @type {string} */ box) => once(box, match.isReady && (() => input.write(box))),
    };
    const isBetweenTurns = !frame && !input.dice.length;
    const round = `Round ${state.turn?.number} of ${state.boxes.length}`;
    return h(
      "div.game",
      { "aria-busy": match.isBusy && !frame && !match.isBotsTurn },
      h(
        "div.board",
        {},
        h(
          "div.cards",
          {},
          h("div.caption", {}, h("h1.clip", {}, this.title), h("span", {}, round)),
          preferences.winBar && match.goal === "win" && winBar(state, coach.wins, wide.matches),
          this.#cards(state, offer),
        ),
        tray(match, input, best, hintView(coach, advice, isBetweenTurns && lastBox(state))),
      ),
      latestTurns(state),
    );
  }

  /**
   * @param {import("contract").GameState} state
   * @param {import("./card.js").Offer} offer
   */
  #cards(state, offer) {
    if (state.players.length === 1) return singleCard(state, 0, offer);
    if (wide.matches) return sharedCard(state, offer);
    const dice = String(this.input.dice);
    const viewed = this.#viewed?.dice === dice ? this.#viewed.player : offer.player;
    const view = (/** @type {number} */ player) => {
      this.#viewed = { player, dice };
      redraw();
    };
    return [playerTabs(state, viewed, view), singleCard(state, viewed, offer)];
  }
}
