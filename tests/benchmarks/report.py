"""Prints each figure beside its target, and remembers whether any fell short."""

from statistics import median

ROUNDS = 7
missed = []


def interleaved(count=ROUNDS, /, **measures):
    """Takes every measure once a round, so that the machine's moods fall on all alike."""
    names, rounds = list(measures), []
    for number in range(count):
        turn = number % len(names)
        rounds.append({name: measures[name]() for name in names[turn:] + names[:turn]})
    return rounds


def row(work, values, unit="x", at_least=None, at_most=None):
    """The median of per-round values, and their range."""
    middle, target = median(values), ""
    if at_least or at_most:
        met = middle >= at_least if at_least else middle <= at_most
        bound = f"at least {at_least}" if at_least else f"at most {at_most}"
        target = f"{bound}: {'met' if met else 'MISSED'}"
        missed.extend([] if met else [work])
    digits = 0 if middle >= 100 else 2
    spread = f"({min(values):,.{digits}f} to {max(values):,.{digits}f})" if values[1:] else ""
    print(f"{work:<52}{middle:>10,.{digits}f} {unit:<4}{spread:<24}{target}", flush=True)
