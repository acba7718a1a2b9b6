"""Time Sunderkit beside its yardsticks, in one run: `python -m benchmarks [PART...]`."""

import platform
import sys
from importlib import import_module

from benchmarks.measure import MISSED, SKIPPED

PARTS = ["odds", "siege", "commands", "pasted", "scenes", "campaigns", "web", "site"]

print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
print("| Work | Sunderkit | Yardstick | Result | Target | Holds |")
print("| --- | --- | --- | --- | --- | --- |")
for part in sys.argv[1:] or PARTS:
    import_module(f"benchmarks.{part}").run()
for part in SKIPPED:
    print(f"\nSkipped: {part}.")
sys.exit(f"Missed: {'; '.join(MISSED)}" if MISSED else 0)
