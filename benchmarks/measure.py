"""Timing whole processes, and reporting a row."""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

SUNDER = str(Path(sys.executable).with_name("sunder"))
IMPORT_NUMPY = [sys.executable, "-c", "import numpy"]
MISSED = []  # The rows whose target did not hold.
SKIPPED = []  # The parts that this machine cannot run, each with the reason.

# A child's peak memory starts at its parent's, so a small process does the launching.
_LAUNCHER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True, check=True)
seconds = time.perf_counter() - start
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(json.dumps([seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), done.stdout]))
"""


def run_measured(command, **environment):
    """Run a command, and return its seconds, its peak megabytes and its output."""
    launched = [sys.executable, "-c", _LAUNCHER, *command]
    return json.loads(subprocess.check_output(launched, env=os.environ | environment))


def side_by_side(*commands, runs=11, **environment):
    """Return the median seconds and peak megabytes of each command.

    The commands take turns, so that a busy moment of the machine slows them all alike.
    """
    turns = [[run_measured(command, **environment) for command in commands] for _ in range(runs)]
    return [
        (statistics.median(run[0] for run in each), max(run[1] for run in each))
        for each in zip(*turns, strict=True)
    ]


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def report(work, ours, yardstick, result, target, holds):
    """Print a row of the table. If the target does not hold, the whole run will fail.

    `holds` is None for a figure that has no target.
    """
    verdict = "" if holds is None else "yes" if holds else "NO"
    print(f"| {work} | {ours} | {yardstick} | {result} | {target} | {verdict} |")
    sys.stdout.flush()
    if verdict == "NO":
        MISSED.append(work)
