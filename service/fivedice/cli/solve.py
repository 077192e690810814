"""`fivedice solve`: solves a ruleset afresh, and checks or repairs its installed table."""

import sys
from pathlib import Path

import click

from fivedice.cli.options import find_tables, rulesets_option
from fivedice.rulesets import ORDER

_STEPS = 1000
_TOLERANCE = 1e-9


@click.command(epilog=f"Built-in rulesets: {', '.join(ORDER)}.")
@click.argument("ruleset_id", metavar="RULESET")
@click.option("--write", is_flag=True, help="Install the result, and its forecast table.")
@rulesets_option
def solve(ruleset_id: str, write: bool, folder: Path | None) -> None:
    """Solve a ruleset and print its expected score.

    Fails unless the installed table agrees with the result.
    """
    import numpy as np

    from fivedice.games.scorecard.card import Card
    from fivedice.strategy import solver
    from fivedice.tables.store import packed

    tables = find_tables(ruleset_id, folder)
    with click.progressbar(
        length=_STEPS,
        label=f"Solving {ruleset_id}",
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    ) as bar:
        solution = solver.solve(
            tables.graph, lambda done: bar.update(round(done * _STEPS) - bar.pos)
        )
    print(f"{solution.to_come[tables.graph.states.of(Card(tables.ruleset))]:.6f}", flush=True)

    def table_fault() -> str:
        if fault := tables.scores.fault():
            return fault
        agrees = np.allclose(tables.solution().to_come, solution.to_come, rtol=0, atol=_TOLERANCE)
        return "" if agrees else "differs from this result"

    if write:
        was_sound = not table_fault()
        try:
            tables.scores.write(packed(solution))
            if tables.has_forecasts and (tables.forecasts.fault() or not was_sound):
                print("Building its forecast table...", file=sys.stderr, flush=True)
                tables.forecasts.mend()
        except OSError as error:
            raise click.ClickException(
                f"Cannot write {error.filename or 'it'}. {error.strerror}."
            ) from None
    if fault := table_fault():
        raise click.ClickException(tables.scores.explain(fault))
    print("The installed table agrees.", file=sys.stderr)
