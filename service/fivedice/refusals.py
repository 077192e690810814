"""The ways in which well-formed input can break the rules of a game."""

from collections.abc import Sequence

Place = tuple[str | int, ...]


class Refusal(Exception):
    """Says what is wrong and what would be legal. `place` leads to it in the caller's input."""

    def __init__(self, detail: str, *place: str | int, legal_boxes: Sequence[str] = ()) -> None:
        super().__init__(detail)
        self.detail = detail
        self.place: Place = place
        self.legal_boxes = legal_boxes


class UnreadableRolls(Refusal): ...


class UnreadablePositions(Refusal): ...


class GameOver(Refusal): ...


class UnknownRuleset(Refusal): ...


class InvalidRules(Refusal): ...


class RulesNotSolved(Refusal): ...


class UnknownBox(Refusal): ...


class BoxFilled(Refusal): ...


class BoxOrder(Refusal): ...


class JokerRule(Refusal): ...


class ImpossibleCard(Refusal): ...


class IllegalKeep(Refusal): ...


class inside:
    """Places any refusal raised within under `place`. A class costs less than a generator."""

    def __init__(self, *place: str | int) -> None:
        self._place = place

    def __enter__(self) -> None: ...

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, Refusal):
            error.place = self._place + error.place
