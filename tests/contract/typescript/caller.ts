import createClient from "openapi-fetch";
import type { components, paths } from "./fivedice";

const api = createClient<paths>({ baseUrl: "http://localhost:8000" });
const card: components["schemas"]["Card"] = {};
const dice = [5, 3, 5, 3, 3];

export async function play(): Promise<number> {
  const hand = await api.POST("/v1/hands", { body: { dice } });
  if (hand.error) throw new Error(hand.error.errors[0]?.pointer ?? hand.error.detail);
  const bunko = await api.POST("/v1/bunko/hands", { body: { dice, target: 3 } });
  const move = await api.POST("/v1/scorecards/moves", {
    body: { ruleset: "yatzy", card, dice, box: "two_pairs" },
  });
  await api.POST("/v1/scorecards/advice", { body: { ruleset: "yatzy", card: move.data!.card } });
  await api.POST("/v1/scorecards/advice", {
    body: { ruleset: "yahtzee", card, rules: { extra_yahtzee: { joker: "free" } }, target: 250 },
  });
  await api.POST("/v1/verdict", {
    body: "3 3 3 5 5",
    bodySerializer: (text) => text,
    headers: { "Content-Type": "text/plain" },
    parseAs: "text",
  });
  // @ts-expect-error: a hand needs its dice
  await api.POST("/v1/hands", { body: {} });
  return hand.data.points + bunko.data!.points;
}
