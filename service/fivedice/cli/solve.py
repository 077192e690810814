"""`fivedice solve`: solves a ruleset afresh, and checks or repairs its installed table."""

import sys

import click

from fivedice.games.scorecard.rulesets import RULESETS

_STEPS = 1000
_TOLERANCE = 1e-9


@click.command(epilog=f"Rulesets: {', '.join(RULESETS)}.")
@click.argument("ruleset_id", metavar="RULESET", type=click.Choice(list(RULESETS)))
@click.option("--write", is_flag=True, help="Install the result as the ruleset's table.")
def solve(ruleset_id: str, write: bool) -> None:
    """Solve a ruleset and print its expected score.

    Fails unless the installed table agrees with the result.
    """
    from fivedice.strategy import solver, tables

    ruleset = RULESETS[ruleset_id]
    with click.progressbar(
        length=_STEPS,
        label=f"Solving {ruleset.id}",
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    ) as bar:
        table = solver.solve(ruleset, lambda share: bar.update(round(share * _STEPS) - bar.pos))
    print(f"{table[0, 0, 0]:.6f}", flush=True)
    try:
        if write:
            tables.save(ruleset, table)
        if not abs(tables.load(ruleset) - table).max() <= _TOLERANCE:
            raise tables.TableUnavailable(ruleset, "differs from this result")
    except OSError as error:
        raise click.ClickException(f"Cannot write to {tables.FOLDER}. {error.strerror}.") from None
    except tables.TableUnavailable as fault:
        raise click.ClickException(str(fault)) from None
    print("The installed table agrees.", file=sys.stderr)
