/** The built-in rulesets in a player's words, and the common changes to how their boxes score. */

/** @type {Map<string, { name: string, about: string }>} */
export const KNOWN_AS = new Map(
  [
    ["yahtzee", "Yahtzee", "The rules in the box."],
    ["yahtzee_free_joker", "Yahtzee, free joker", "You choose where an extra Yahtzee goes."],
    ["yahtzee_no_extras", "Kniffel, or plain Yahtzee", "A second Yahtzee is an ordinary hand."],
    ["yatzy", "Yatzy", "The Scandinavian game, with one pair and two pairs."],
    ["yacht", "Yacht", "The classic game, with no bonus."],
    ["yacht_clubhouse", "Yacht Dice", "As in Nintendo’s Clubhouse Games."],
    ["generala", "Generala", "A hand made on the first throw scores more."],
  ].map(([id, name, about]) => [id, { name, about }]),
);

const YAHTZEES = ["yahtzee", "yahtzee_free_joker", "yahtzee_no_extras"];

/** @type {{ label: string, rulesets: string[], box: import("contract").BoxRules }[]} */
export const SWITCHES = [
  {
    label: "Five alike count as a full house",
    rulesets: [...YAHTZEES, "yatzy", "yacht", "generala"],
    box: { id: "full_house", fits: ["aaabb", "aaaaa"] },
  },
  {
    label: "A full house scores its dice",
    rulesets: YAHTZEES,
    box: { id: "full_house", points: 0, adds: "all" },
  },
  {
    label: "Four alike count as two pairs",
    rulesets: ["yatzy"],
    box: { id: "two_pairs", fits: ["aabb?", "aaaa?"] },
  },
  { label: "Yatzy scores 50 and its dice", rulesets: ["yatzy"], box: { id: "yatzy", adds: "all" } },
];
