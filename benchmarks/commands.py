"""Whole commands, against the time that Python takes to import numpy."""

import json

from benchmarks.measure import IMPORT_NUMPY, SUNDER, duration, report, run_measured, side_by_side

# Each has its name in the table, its arguments, and how many times numpy's import it may take.
EVERYDAY = [
    ("`show`", ["show", "-r", "epic-path", "large adamantine solid iron door"], 2.5),
    ("`odds`", ["odds", "-r", "epic-path", "natural stone", "+35 sunder", "--within", "400"], 3.5),
    ("`compare`, whole catalogue", ["compare", "-r", "epic-path", "--by", "+35 sunder"], 4),
]
# The heaviest questions that `sunder odds` accepts: a game, an object, and the attacks.
AT_THE_LIMITS = {
    "500 ft of natural stone, 20 unlike attackers": [
        *("epic-path", "natural stone, 500 ft thick"),
        *(f"+{25 + n} sunder" for n in range(20)),
    ],
    "200d100": ["alacrity", "vault, soak 10000, si 10000", "200d100"],
    "Three types of 60d10": [
        *("alacrity", "stone vault, soak 500, si 10000, vulnerable to fire"),
        "60d10 slashing + 60d10 cold + 60d10 fire",
    ],
}


def run():
    (numpy, _), *results = side_by_side(IMPORT_NUMPY, *([SUNDER, *each[1]] for each in EVERYDAY))
    for (work, _, most), (seconds, megabytes) in zip(EVERYDAY, results, strict=True):
        report(
            work,
            f"{duration(seconds)}, {megabytes:.0f} MB",
            f"importing numpy {duration(numpy)}",
            f"{seconds / numpy:.1f}× as long",
            f"{most}×, 80 MB",
            seconds <= most * numpy and megabytes < 80,
        )
    for work, arguments in AT_THE_LIMITS.items():
        seconds, megabytes, output = run_measured([SUNDER, "odds", "--json", "-r", *arguments])
        holds = seconds < 10 and megabytes < 1000 and json.loads(output)["p95"] is not None
        report(work, f"{duration(seconds)}, {megabytes:.0f} MB", "", "", "10 s, 1 GB", holds)
