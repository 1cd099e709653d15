"""A pytest plugin that runs the tests once, and then tries each mutant in a fork of that process.

mutmut's own runner has no sampling, and picks tests by the function rather than by the line.
"""

import os
import signal
import time
import traceback
from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate

import coverage
import pytest
from _pytest.runner import runtestprotocol

FAILED, BROKEN = 1, 2


@dataclass
class Trial:
    """The mutants to try, and those that no test caught."""

    mutants: list
    patience: float  # the CPU seconds of tests that one mutant is given
    survivors: list = field(default_factory=list)
    causes: Counter = field(default_factory=Counter)  # of the failures that caught the rest
    cpu_seconds: dict = field(default_factory=dict)
    _last_cause: str = ""

    def pytest_runtest_makereport(self, call):
        if call.excinfo:
            is_check = call.excinfo.errisinstance((AssertionError, pytest.fail.Exception))
            self._last_cause = "an assertion" if is_check else "an exception"

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            pytest.exit("The tests could not be collected.")
        say = session.config.get_terminal_writer().line
        reached = self._measure(session.items)
        for number, mutant in enumerate(self.mutants, 1):
            by_line = reached(str(mutant.path.resolve()))
            names = {name for line in mutant.lines for name in by_line.get(line, ())}
            tests = [test for test in session.items if test.nodeid in names]
            quickest = self._quickest(tests)
            catcher, cause = self._first_to_fail(quickest, mutant)
            if catcher is None:
                self.survivors.append(mutant)
                say(
                    f"#{number} survived {len(quickest)} of {len(tests)} tests: {mutant}",
                    flush=True,
                )
            elif self._first_to_fail([catcher], mutant.without_the_change())[0]:
                pytest.exit(f"{catcher.nodeid} fails even without the change of {mutant}")
            else:
                self.causes[cause] += 1
        return True

    def _measure(self, tests):
        """Time each test, and give a function from a file to the tests that run each line."""
        files = sorted({str(mutant.path.resolve()) for mutant in self.mutants})
        tracer = coverage.Coverage(data_file=None, include=files)
        tracer.set_option("run:core", "ctrace")  # the default of newer Pythons has no contexts
        with tracer.collect():
            for test, following in _in_turn(tests):
                tracer.switch_context(test.nodeid)
                start = time.process_time()
                if not _passes(test, following, log=True):
                    pytest.exit(f"{test.nodeid} fails with no mutant.")
                self.cpu_seconds[test] = time.process_time() - start
        return cache(tracer.get_data().contexts_by_lineno)

    def _quickest(self, tests):
        """The tests that fit in the patience, and the one that ends it."""
        tests = sorted(tests, key=self.cpu_seconds.get)
        spent = accumulate(map(self.cpu_seconds.get, tests))
        return tests[: bisect(list(spent), self.patience) + 1]

    def _first_to_fail(self, tests, mutant):
        """The first of the tests that fails or hangs, if any does, and the cause."""
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            try:
                os._exit(self._run(tests, mutant, writing))
            finally:
                traceback.print_exc()
                os._exit(BROKEN)
        os.close(writing)
        with open(reading, encoding="utf-8") as progress:
            *begun, cause = progress.read().split("\n")
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status not in (0, FAILED, -signal.SIGPROF):
            pytest.exit(f"The trial itself failed, with status {status}, on {mutant}")
        return (tests[len(begun) - 1], cause or "a hang") if status else (None, None)

    def _run(self, tests, mutant, progress):
        mutant.plant()
        for test, following in _in_turn(tests):
            os.write(progress, b"\n")
            # The limit is on CPU time, so a busy machine cannot make a hang of a slow test.
            signal.setitimer(signal.ITIMER_PROF, 20 + 10 * self.cpu_seconds[test])
            if not _passes(test, following):
                os.write(progress, self._last_cause.encode())
                return FAILED
        return 0


def _in_turn(tests):
    """Each test with the next. The session stands after the last, which keeps its fixtures."""
    return zip(tests, [*tests[1:], *(test.session for test in tests[:1])], strict=True)


def _passes(test, following, log=False):
    return not any(report.failed for report in runtestprotocol(test, log, following))
