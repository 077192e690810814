"""The fields that the scorecard games share, in requests and as arguments."""

from typing import Annotated

from pydantic import Field

from fivedice.fields import Die
from fivedice.games.scorecard.boxes import THROWS
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.rulesets import ORDER
from fivedice.games.scorecard.rulesets.catalogue import callers_catalogue
from fivedice.games.scorecard.rulesets.language import Rules
from fivedice.schema.models import JsonInteger, NotNull
from fivedice.schema.python_values import Arguments, read_arguments

# Open strings, not enums: generated clients raise on an enum value that they do not know.
RulesetId = Annotated[
    str, Field(description='A ruleset is an id such as "yahtzee".', examples=list(ORDER))
]
BoxId = Annotated[
    str, Field(description='A box is an id such as "ones".', examples=["ones", "full_house"])
]
HouseRules = Annotated[Rules | None, NotNull]
RerollsLeft = Annotated[int, JsonInteger(0, THROWS - 1)]
KeptDice = Annotated[list[Die], Field(max_length=5)]
Score = Annotated[int, JsonInteger(0)]
ScoreOrOpen = Annotated[
    Score | None,
    Field(description="A score is a whole number, 0 or more. A box that holds null is open."),
]
TurnPoints = Annotated[
    Score | None,
    NotNull,
    Field(description="Points are a whole number, 0 or more. They leave out any bonus."),
]
IsExtraYahtzee = Annotated[
    bool,
    Field(
        description="This is true or false. Beside `points`, true says that the dice were five "
        "alike after the Yahtzee box was filled, so that the bonus and the joker rule apply."
    ),
]


class RulesArguments(Arguments):
    """The arguments with which a Python caller names the rules."""

    ruleset: RulesetId
    rules: HouseRules = None

    def find(self) -> Ruleset:
        return callers_catalogue().find(self.ruleset, self.rules)


def find_ruleset(ruleset: object, rules: object) -> Ruleset:
    return read_arguments(RulesArguments, ruleset=ruleset, rules=rules).find()
