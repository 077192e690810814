"""Sends the contract tests' cases to a mutant, in a process of its own.

The cases and their right replies come from the unchanged code, before any process is forked. A
forked one forgets the package and imports it again, which is far quicker than starting Python.
"""

import compileall
import gc
import os
import random
import resource
import signal
import sys
from dataclasses import replace
from importlib import import_module
from importlib.machinery import PathFinder, SourceFileLoader
from multiprocessing import get_context
from multiprocessing.connection import wait

from fivedice.contract.case import reply_of
from fivedice.contract.comparing import differences
from fivedice.contract.running import rule_checks
from fivedice.machine import available_cpus
from fivedice.web.interface import CONTRACT
from tests.mutants.referee import PACKAGE

SURVIVES, DOES_NOT_START, IS_CAUGHT = 0, 10, 11  # exit statuses
HANGS = -signal.SIGPROF

# These routes need tables. A mutant of the rules could ask for other tables, and solve them.
_LEFT_OUT = "/v1/scorecards/advice", "/v1/scorecards/forecasts"
_REVIEWS, _ONLY_IN_REVIEWS = "/v1/scorecards/reviews", "check_turn_order"
_CPU_SECONDS = 3  # for one request; the slowest takes a fiftieth of that
_FORK = get_context("fork")


class Trials:
    def __init__(self):
        checks = [check for check in rule_checks(CONTRACT) if check.path not in _LEFT_OUT]
        self.paths = [check.path for check in checks]
        # A batch has a function in it, which could not be sent to a pool.
        groups = [[replace(c, batch=None) for c in check.distinct_cases()] for check in checks]
        self.cases = [(number, case) for number, group in enumerate(groups) for case in group]
        for _, case in self.cases:
            case.right_reply()
        # In this order, a fault that shows in any large check is met early.
        random.Random(0).shuffle(self.cases)
        self.catches = _FORK.RawArray("i", len(self.cases))
        compileall.compile_dir(PACKAGE, quiet=1)
        gc.freeze()
        with _FORK.Pool(available_cpus(), maxtasksperchild=1) as pool:
            self.called = pool.map(_functions_called, groups, chunksize=1)

    def outcomes(self, mutants):
        """Each mutant with its exit status, as they finish."""
        running = {}
        waiting = mutants[::-1]
        while waiting or running:
            while waiting and len(running) < available_cpus():
                mutant = waiting.pop()
                process = _FORK.Process(target=self._try, args=[mutant], daemon=True)
                process.start()
                running[process.sentinel] = mutant, process
            for sentinel in wait(running):
                mutant, process = running.pop(sentinel)
                process.join()
                yield mutant, process.exitcode

    def _try(self, mutant):
        """Skips the checks that never call the mutant, and starts with cases that caught others."""
        checks = {
            number
            for number, called in enumerate(self.called)
            if (str(mutant.file), mutant.place) in called or not mutant.is_in_function
            if self.paths[number] != _REVIEWS or mutant.place == _ONLY_IN_REVIEWS
        }
        if not checks:
            sys.exit(SURVIVES)
        sys.meta_path.insert(0, _Replacement(mutant))
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
        resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
        signal.setitimer(signal.ITIMER_PROF, _CPU_SECONDS)
        try:
            app = _fresh_app()
        except Exception:
            sys.exit(DOES_NOT_START)
        for index in sorted(range(len(self.cases)), key=self.catches[:].__getitem__, reverse=True):
            number, case = self.cases[index]
            if number in checks:
                signal.setitimer(signal.ITIMER_PROF, _CPU_SECONDS)
                if differences(case, reply_of(app, case)):
                    self.catches[index] += 1
                    sys.exit(IS_CAUGHT)


class _Replacement(SourceFileLoader):
    """Finds and loads the mutant in place of its module. No file is written."""

    def __init__(self, mutant):
        super().__init__(f"fivedice.{mutant.module.replace('/', '.')}", str(mutant.file))
        self.source = mutant.source()

    def find_spec(self, name, path, _target=None):
        if name != self.name:
            return None
        spec = PathFinder.find_spec(name, path)
        spec.loader = self
        return spec

    def get_code(self, _name):
        return compile(self.source, self.path, "exec")


def _fresh_app():
    for name in [name for name in sys.modules if name.partition(".")[0] == "fivedice"]:
        del sys.modules[name]
    module = import_module("fivedice.app")
    return module.create_app(module.Settings(access_log=False))


def _functions_called(cases):
    """The file and name of each function that these cases need, starting with empty caches.

    It also shows that the unchanged code passes, when it is loaded as a mutant is.
    """
    codes = set()
    sys.settrace(lambda frame, *_: codes.add(frame.f_code))
    app = _fresh_app()
    assert not any(differences(case, reply_of(app, case)) for case in cases)
    sys.settrace(None)
    ours = (code for code in codes if code.co_filename.startswith(str(PACKAGE)))
    return {(code.co_filename, code.co_qualname) for code in ours}
