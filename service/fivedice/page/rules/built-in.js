/** The built-in rulesets in a player's words, and the common changes to them. */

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
    ["triple_yahtzee", "Triple Yahtzee", "Three columns, which count once, twice and three times."],
    ["yamb", "Yamb", "Four columns, each filled in its own way."],
  ].map(([id, name, about]) => [id, { name, about }]),
);

const YAHTZEES = ["yahtzee", "yahtzee_free_joker", "yahtzee_no_extras", "triple_yahtzee"];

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

/** The columns that any card may be given, besides its own. */
export const COLUMNS = [
  { id: "down", name: "Down", order: "forced" },
  { id: "up", name: "Up", order: "upward" },
  { id: "free", name: "Free" },
  { id: "announced", name: "Announced", announced: true },
  { id: "first", name: "First throw", first_throw: true },
  { id: "double", name: "Double", times: 2 },
  { id: "triple", name: "Triple", times: 3 },
];
