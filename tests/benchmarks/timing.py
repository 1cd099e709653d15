"""Clocks and yardsticks. Times are in seconds."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import mean, quantiles

from bunco_desk.storage.backups import backup_folder


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turn(works, times):
    """Each one's timings, taken alternately so that a busy moment falls on all alike."""
    return list(zip(*([timed(work) for work in works] for _ in range(times)), strict=True))


def p95(samples):
    return quantiles(samples, n=20)[-1]


def bare_commits(folder, times=200):
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as file:
        file.execute("PRAGMA synchronous = FULL")
        file.execute("CREATE TABLE IF NOT EXISTS t (n)")
        return [timed(lambda: file.execute("INSERT INTO t VALUES (1)")) for _ in range(times)]


def start_up(path, times=25):
    """Seconds until seen and until ready, and kilobytes: bare, bare with SQLAlchemy, and ours.

    Means, because a short run escapes a busy spell more often than a long one, which skews medians.
    """
    # With compiled bytecode, as any installed copy has.
    cached = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}

    def once(*arguments):
        shutil.rmtree(backup_folder(path), ignore_errors=True)
        script, began = Path(__file__).with_name("starting.py"), time.time()
        out = subprocess.run(
            [sys.executable, "-P", script, *arguments], env=cached, capture_output=True, check=True
        ).stdout
        seen, ready, peak = map(float, out.split())
        return seen - began, ready - began, peak

    once(path)
    runs = zip(
        *((once(), once("--with-sqlalchemy"), once(path)) for _ in range(times)), strict=True
    )
    return [tuple(map(mean, zip(*side, strict=True))) for side in runs]
