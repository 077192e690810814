"""The headings of the contract. Generated clients name modules after them, so they never change."""

from fivedice.api.operation import Tag

ONE_TURN = Tag("One-turn Yahtzee", "Name a hand, replay a turn, or find its best reroll.")
BUNKO = Tag("Bunko-Poker", "Score a throw, referee a game, or play one from a seed.")
SCORECARDS = Tag(
    "Scorecards", "Referee Yahtzee, Yatzy, Yacht, Yamb or house rules. The caller keeps the card."
)
COACH = Tag("Coach", "Exact odds, optimal advice, forecasts and reviews for scorecard games.")
OPERATIONS = Tag("Operations", "Health, metrics, the contract and what each problem means.")
