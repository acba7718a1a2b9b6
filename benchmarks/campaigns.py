"""A command in a campaign of 500 entries, against the same one in its game."""

import tempfile

from benchmarks.measure import SUNDER, duration, report, side_by_side
from sunderkit.campaigns import CampaignStore

MOST_TIMES_AS_LONG = 1.5
QUESTIONS = [["show", "large iron chain"], ["odds", "natural stone", "+35 sunder"]]


def campaign_file():
    """A campaign of 500 entries, as TOML."""
    lines = ['name = "House"', 'rules = "epic-path"', "[materials]"]
    lines += [f'"alloy {n}" = "metal, dc +{n}"' for n in range(50)]
    lines += ["[objects]", *(f'"gate {n}" = "cage door, durability +{n}"' for n in range(350))]
    lines += ["[attacks]", *(f'"engine {n}" = "+{n} siege"' for n in range(90))]
    lines += ["[party]", *(f'"Hero {n}.pick" = "+{20 + n} sunder"' for n in range(10))]
    return "\n".join(lines).encode()


def run():
    with tempfile.TemporaryDirectory() as home:
        CampaignStore(home).restore(campaign_file())
        for question in QUESTIONS:
            commands = ([SUNDER, *question, "-r", rules] for rules in ("epic-path", "House"))
            (plain, _), (house, _) = side_by_side(*commands, runs=21, SUNDER_HOME=home)
            report(
                f"`{question[0]}` with 500 house entries",
                duration(house),
                f"the game alone {duration(plain)}",
                f"{house / plain:.2f}× as long",
                f"{MOST_TIMES_AS_LONG}×",
                house <= MOST_TIMES_AS_LONG * plain,
            )
