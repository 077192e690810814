"""`make mutants`, or `make mutants ONLY='dice games/bunko'`: measures the contract tests' power.

It fails unless survivors.toml accounts for exactly the mutants that no check catches.
"""

import sys
import tomllib
from collections import Counter
from pathlib import Path

from tests.mutants.referee import MODULES, mutants_of
from tests.mutants.trials import DOES_NOT_START, HANGS, IS_CAUGHT, SURVIVES, Trials

OUTCOMES = {
    IS_CAUGHT: "caught by a wrong reply",
    HANGS: "caught by hanging",
    SURVIVES: "survive",
    DOES_NOT_START: "do not start, and are not counted",
}

if unknown := set(sys.argv[1:]) - set(MODULES):
    sys.exit(f"There is no module {', '.join(unknown)}. The modules are {', '.join(MODULES)}.")
known = tomllib.loads(Path(__file__).with_name("survivors.toml").read_text())
trials = Trials()
outcomes, reasons, surprises = Counter(), Counter(), 0
for module in sys.argv[1:] or MODULES:
    results = list(trials.outcomes(list(mutants_of(module))))
    outcomes.update(OUTCOMES[status] for _, status in results)
    survivors = [mutant for mutant, status in results if status == SURVIVES]
    print(f"{module}: {len(survivors)} of {len(results)} survive", flush=True)
    expected = Counter()
    for reason, modules in known.items():
        expected.update(modules.get(module, {}))
        reasons[reason] += sum(modules.get(module, {}).values())
    found = Counter(mutant.place for mutant in survivors)
    for place in sorted(expected | found):
        if found[place] != expected[place]:
            surprises += 1
            print(f"  {place}: {found[place]} survive, and survivors.toml has {expected[place]}")
            for mutant in sorted(survivors, key=lambda mutant: mutant.line):
                if mutant.place == place:
                    print(f"    {mutant}", flush=True)

for outcome in OUTCOMES.values():
    print(f"{outcomes[outcome]:>6,} {outcome}")
if surprises:
    sys.exit("Add cases for the new survivors, or account for them in survivors.toml.")
print("The survivors:", *(f"{count:>6,} {reason}" for reason, count in reasons.items()), sep="\n")
