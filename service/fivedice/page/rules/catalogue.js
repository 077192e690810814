/** What the service has said of its rulesets, remembered for when there is no connection. */

import { ask, askFor } from "../api.js";
import { savedGames } from "../store/games.js";
import { isSame, read, write } from "../store/storage.js";
import { THROWS } from "../ui/dice.js";
import { KNOWN_AS } from "./built-in.js";

/** @import { Ruleset, Rulesets } from "contract" */
/** @import { Answer } from "../api.js" */
/** @import { Game, Layout } from "../store/format.js" */

/** @typedef {Pick<Game, "ruleset" | "rules">} GameRules */

let known = /** @type {Ruleset[] | null} */ (read("rulesets")) ?? undefined;

/** @returns {Answer<Ruleset[]>} */
export function askRulesets() {
  /** @type {Answer<Rulesets>} */
  const answer = askFor("/v1/rulesets");
  if (answer.reply && answer.reply.rulesets !== known) {
    known = answer.reply.rulesets;
    write("rulesets", known);
  }
  return known ? { reply: known } : { ...answer, reply: undefined };
}

/** @param {string} id */
export const findRuleset = (id) => known?.find((ruleset) => ruleset.id === id);

/** @param {GameRules} game */
export function rulesName({ ruleset, rules }) {
  const name = KNOWN_AS.get(ruleset)?.name ?? findRuleset(ruleset)?.name ?? ruleset;
  return rules ? `${name}, house rules` : name;
}

/**
 * The card of some rules. It waits for the service only if this browser has never seen them.
 * @param {GameRules} game
 * @returns {Answer<Layout>}
 */
export function askLayout({ ruleset, rules }) {
  const plain = !rules && findRuleset(ruleset);
  if (plain)
    return {
      reply: layoutOf({ ...plain.rules, boxes: plain.boxes, upper_bonus: plain.upper_bonus }),
    };
  const answer = ask("/v1/scorecards/play", { ruleset, rules, players: [{ name: "Player" }] });
  if (answer.reply) return { reply: layoutOf(answer.reply) };
  const seen = savedGames().find(
    ({ game, layout }) => layout && game.ruleset === ruleset && isSame(game.rules, rules),
  );
  return seen && !answer.refusal ? { reply: seen.layout } : answer;
}

/** @type {(reply: Layout) => Layout} */
function layoutOf({ boxes, upper_bonus, extra_yahtzee, columns, difference }) {
  return { boxes, upper_bonus, extra_yahtzee, columns, difference };
}

/**
 * The scores of a box that only an early throw earns, each with the last throw that does.
 * @param {GameRules} game
 * @param {string} box
 * @returns {Map<number, number>}
 */
export function earlyScores({ ruleset, rules }, box) {
  const isThis = (/** @type {{ id: string }} */ { id }) => id === box.split(".").at(-1);
  const { also = [], points: usual } = {
    ...findRuleset(ruleset)?.rules.boxes.find(isThis),
    ...rules?.boxes?.find(isThis),
  };
  return new Map(
    also.flatMap(({ throw: last, points, adds = "nothing" }) =>
      last && last < THROWS && points && points !== usual && adds === "nothing"
        ? [[points, last]]
        : [],
    ),
  );
}

/**
 * The fields that name the rules in a request that needs a solved table.
 * @param {GameRules} game
 */
export const rulesToSolve = ({ ruleset, rules }) => ({ ruleset, rules, solve: rules && true });
