// A service with only /v1/hands and /v1/turns, written from `fivedice openapi --only` and the
// rules. `node two_routes.mjs PORT [BUG]` serves it, with one of the bugs that `has` names.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const [port, bug] = process.argv.slice(2);
const has = (name) => name === bug;

class Problem extends Error {
  constructor(status, type, detail, pointer) {
    super(detail);
    const errors = pointer ? [{ pointer, detail }] : [];
    this.body = { type: `/problems/${type}`, title: type, status, detail, errors };
  }
}

function check(condition, pointer, detail) {
  if (!condition) throw new Problem(400, "invalid-request", detail, pointer);
}

function checkFields(body, names) {
  check(body?.constructor === Object, "#", "Send an object.");
  for (const name of Object.keys(body)) check(names.includes(name), "#", "No such field.");
}

function checkList(list, pointer, fewest, most) {
  const fits = Array.isArray(list) && list.length >= fewest && list.length <= most;
  check(fits, pointer, `Send a list of ${fewest} to ${most}.`);
}

function checkNumbers(list, pointer, highest) {
  list.forEach((value, index) => {
    const place = has("points at the wrong die") ? index + 1 : index;
    const fits = Number.isInteger(value) && value >= 1 && value <= highest;
    check(fits, `${pointer}/${place}`, `Send 1 to ${highest}.`);
  });
}

const sorted = (dice) => [...dice].sort((a, b) => a - b);

function verdict(thrown) {
  const dice = sorted(thrown);
  const faces = [...new Set(dice)];
  const counts = faces.map((face) => dice.filter((die) => die === face).length);
  const most = Math.max(...counts);
  const row = (has("misses a straight with a pair inside it") ? dice : faces).join("");
  const sum = dice.reduce((total, die) => total + die);
  const fourAlike = has("adds only four of a kind") ? 4 * dice[2] : sum;
  const isFullHouse = has("sees a full house only with the pair high")
    ? counts.join() === "3,2"
    : faces.length === 2;
  const isYahtzee = has("compares the first and last die unsorted")
    ? thrown[0] === thrown[4] && most >= 4
    : most === 5;
  const [, hand, name, points] = [
    [isYahtzee, "yahtzee", "Yahtzee", 50],
    [/12345|23456/.test(row), "large_straight", "Large straight", 40],
    [/1234|2345|3456/.test(row), "small_straight", "Small straight", 30],
    [most === 4, "four_of_a_kind", "4 of a kind", fourAlike],
    [isFullHouse, "full_house", "Full house", 25],
    [most === 3, "three_of_a_kind", "3 of a kind", sum],
    [true, "chance", "Chance", sum],
  ].find(([fits]) => fits);
  return { dice, hand, name, points };
}

function scoreHand(body) {
  checkFields(body, ["dice"]);
  checkList(body.dice, "#/dice", 5, has("takes six dice") ? 6 : 5);
  checkNumbers(body.dice, "#/dice", has("takes a 7") ? 7 : 6);
  return verdict(body.dice);
}

function replayTurn(body) {
  checkFields(body, ["rolls", "rerolls"]);
  const { rolls, rerolls = [] } = body;
  checkList(rolls, "#/rolls", 15, 15);
  checkNumbers(rolls, "#/rolls", 6);
  checkList(rerolls, "#/rerolls", 0, 2);
  rerolls.forEach((positions, index) => {
    const pointer = `#/rerolls/${index}`;
    checkList(positions, pointer, 0, 5);
    checkNumbers(positions, pointer, 5);
    const isDistinct = new Set(positions).size === positions.length;
    check(isDistinct || has("takes a position twice"), pointer, "Name each die once.");
  });

  const history = [sorted(rolls.slice(0, 5))];
  let dice = [...history[0]];
  let used = 5;
  let [first = [], second = []] = rerolls;
  if (has("ignores the second reroll after a pass") && !first.length) second = [];
  for (const positions of [first, second]) {
    const start = used;
    used += positions.length;
    const values = rolls.slice(has("deals the second reroll from the sixth value") ? 5 : start);
    positions.forEach((position, index) => {
      dice[position - 1] = values[index];
      if (has("sorts after each new die")) dice = sorted(dice);
    });
    history.push(sorted(dice));
    if (!has("does not sort between rerolls")) dice = sorted(dice);
  }
  return { ...verdict(dice), history, rolls_used: used };
}

async function answer(request) {
  const [path, query] = request.url.split("?");
  const route = { "/v1/hands": scoreHand, "/v1/turns": replayTurn }[path];
  const data = await text(request);
  if (!route) throw new Problem(404, "not-found", "No such route.");
  if (request.method !== "POST") throw new Problem(405, "method-not-allowed", "Use POST.");
  if (query) throw new Problem(400, "invalid-request", "No such parameter.");
  try {
    return route(JSON.parse(data));
  } catch (error) {
    throw error instanceof SyntaxError ? new Problem(400, "malformed-json", "Send JSON.") : error;
  }
}

createServer(async (request, response) => {
  const body = await answer(request).catch((problem) => problem.body);
  response.writeHead(body.status ?? 200, {
    "Content-Type": body.status ? "application/problem+json" : "application/json",
    "X-Request-Id": randomUUID(),
    Allow: "POST",
  });
  response.end(JSON.stringify(body));
}).listen(Number(port), "127.0.0.1");
