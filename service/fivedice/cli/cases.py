"""`fivedice cases`: writes test cases for other people's programs."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fivedice.cli.options import read_catalogue, rulesets_option
from fivedice.errors import FivediceError
from fivedice.wording import counted, quote

if TYPE_CHECKING:
    from fivedice.grading.assignment import Assignment

game_option = click.option(
    "--game",
    type=click.Choice(["yahtzee", "bunko"]),
    show_default="yahtzee",
    help="The assignment: the keyboard game of one-turn Yahtzee, or Bunko-Poker.",
)


def assignment_of(game: str | None) -> "Assignment":
    from fivedice.grading import bunko, yahtzee

    return bunko.assignment() if game == "bunko" else yahtzee.assignment()


@click.command()
@click.argument("target", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@game_option
@click.option("--ruleset", metavar="ID", help="Instead, write test vectors for this ruleset.")
@rulesets_option
def cases(target: Path, game: str | None, ruleset: str | None, folder: Path | None) -> None:
    """Write the cases of `fivedice grade`, or test vectors for a scorer.

    For the keyboard game, NAME.txt holds the rolls, NAME.in what is typed, and NAME.out what a
    correct program prints. For Bunko-Poker, NAME.dice holds the throws and NAME.totals the total
    under each scoring. Test vectors go in ID.jsonl. No file is overwritten.
    """
    if ruleset is None:
        assignment = assignment_of(game)
        files = {name: text for case in assignment.cases for name, text in case.saved().items()}
        _write(target, {**files, **assignment.supplied})
        written = counted(len(assignment.cases), "case")
    elif game is None:
        lines = _vector_lines(ruleset, folder)
        _write(target, {f"{ruleset}.jsonl": "".join(lines)})
        written = counted(len(lines), "test vector")
    else:
        raise click.UsageError("Give either --game or --ruleset, not both.")
    print(f"{written} are in {quote(str(target), 200)}.")


def _vector_lines(ruleset_id: str, rulesets: Path | None) -> list[str]:
    import json

    from fivedice.grading.vectors import vectors

    try:
        ruleset = read_catalogue(rulesets).find(ruleset_id)
    except FivediceError as error:
        raise click.UsageError(error.detail) from None
    return [f"{json.dumps(vector)}\n" for vector in vectors(ruleset)]


def _write(folder: Path, texts: dict[str, str]) -> None:
    files = {folder / name: text.encode() for name, text in texts.items()}
    missing = {path: data for path, data in files.items() if not os.path.lexists(path)}
    for path, data in files.items():
        if path not in missing and not (path.is_file() and path.read_bytes() == data):
            raise click.ClickException(
                f"{quote(str(path), 200)} exists and holds something else, so nothing was "
                "written. Move it, or choose another folder."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path, data in missing.items():
        with path.open("xb") as file:
            file.write(data)
