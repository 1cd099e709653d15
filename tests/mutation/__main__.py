"""Plant a random sample of small faults in the code for money, and count those that tests catch."""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.mutation.mutants import TARGETS, mutants_of
from tests.mutation.trial import Trial

ROOT = Path(__file__).parents[2]
# These are the quick tests of that code. The window's cannot be used, since Qt's threads do not
# survive a fork.
TESTS = (
    "tests/domain/awarding",
    "tests/domain/bookkeeping",
    "tests/domain/fundraiser",
    "tests/domain/test_door.py",
    "tests/services/bookkeeping",
    "tests/services/fundraiser",
    "tests/services/night",
    "tests/cli/test_books.py",
    "tests/cli/test_bounce.py",
    "tests/exchange/tickets/test_ticket_payments.py",
    "tests/test_legacy_money.py",
)
RANDOM_RUNS = (
    "tests/services/bookkeeping/laws/test_laws.py",
    "tests/services/bookkeeping/test_real_money.py",
    "tests/services/bookkeeping/test_money.py::test_after_any_run_of_actions_the_books_balance",
)
PYTEST = ("-q", "--tb=short", "-p", "no:cacheprovider")


def read_options():
    parser = argparse.ArgumentParser("python packaging/run.py mutants", description=__doc__)
    parser.add_argument("files", nargs="*", default=TARGETS, help="patterns inside bunco_desk/")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--sample", type=int, default=300, help="how many mutants to try")
    parser.add_argument("--patience", type=float, default=6, help="CPU seconds for one mutant")
    parser.add_argument("--tests", nargs="+", default=TESTS, help="the tests to try them on")
    parser.add_argument(
        "--ignore", nargs="*", default=RANDOM_RUNS, help="tests to leave out of those"
    )
    parser.add_argument("--in-copy", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.sample < 1:
        parser.error("the sample must be 1 or more")
    for pattern in options.files:
        if not any((ROOT / "bunco_desk").glob(pattern)):
            parser.error(f"no file in bunco_desk/ matches {pattern}")
    if not hasattr(os, "fork"):
        parser.error("this needs Linux or macOS")
    return options


def run_in_copy():
    """Start again in a copy of the tree, so that the checkout can be edited meanwhile."""
    with tempfile.TemporaryDirectory() as copy:
        for folder in ("bunco_desk", "docs", "migrations", "resources", "tests"):
            shutil.copytree(ROOT / folder, Path(copy, folder))
        shutil.copy(ROOT / "pyproject.toml", copy)
        command = [sys.executable, "-m", "tests.mutation", *sys.argv[1:], "--in-copy"]
        return subprocess.call(command, cwd=copy, env=os.environ | {"PYTHONPATH": copy})


def try_sample(options):
    paths = sorted({path for files in options.files for path in Path("bunco_desk").glob(files)})
    mutants = [mutant for path in paths for mutant in mutants_of(path)]
    size = min(options.sample, len(mutants))
    print(f"Seed {options.seed} draws {size} of {len(mutants)} mutants.", flush=True)
    trial = Trial(random.Random(options.seed).sample(mutants, size), options.patience)
    scratch = ("--basetemp=scratch", "-o", "tmp_path_retention_policy=failed")
    ignored = (f"--deselect={test}" for test in options.ignore)
    if status := pytest.main([*PYTEST, *scratch, *ignored, *options.tests], plugins=[trial]):
        return status
    causes = ", ".join(f"{count} by {cause}" for cause, count in trial.causes.most_common())
    print(f"The tests caught {trial.causes.total()} of {size} mutants ({causes or 'none'}).")
    return 0


if __name__ == "__main__":
    options = read_options()
    sys.exit(try_sample(options) if options.in_copy else run_in_copy())
