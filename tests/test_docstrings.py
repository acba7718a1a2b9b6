"""Each call and class of the documented library states its contract in its docstring.

Ruff checks that the docstrings exist and are well formed. It cannot ask for a missing section.
"""

import dataclasses
import inspect
import re
from pathlib import Path

import pytest

import sunderkit
from sunderkit import campaigns, dice, scenes

MANUAL = (Path(__file__).parent.parent / "docs/reference/library.md").read_text("utf-8")
# The words that the manual writes as code: in backticks, or called as a method in an example.
NAMED_IN_MANUAL = {*re.findall(r"[`.](\w+)[`(]", MANUAL)}
EXPORTS = {
    name: getattr(package, name)
    for package in (sunderkit, scenes, campaigns, dice)
    for name in package.__all__
}
CLASSES = {name: each for name, each in EXPORTS.items() if inspect.isclass(each)}
# These only share a name with something that the manual shows.
INTERNAL = {"Attack.points", "Dice.bounds", "Expression.bounds"}
# These need no Raises section. A store's class says what any of its calls may raise.
REFUSE_NOTHING = {
    *("outlook", "outlooks", "players_hits", "players_names", "write_sheet", "roll"),
    *("Attacker.due_in", "TimeToBreak.bounds", "CampaignStore.campaigns", "CampaignStore.deleted"),
    *("SceneStore.scenes", "SceneStore.deleted", "SceneStore.table", "SceneStore.table_revision"),
}


def documented_calls():
    """Each exported function, and each method of an exported class that the manual names."""
    calls = {name: each for name, each in EXPORTS.items() if inspect.isroutine(each)}
    for owner, cls in CLASSES.items():
        for name, member in vars(cls).items():
            if name in NAMED_IN_MANUAL and inspect.isfunction(member):
                calls[f"{owner}.{name}"] = member
    return {name: call for name, call in calls.items() if name not in INTERNAL}


CALLS = documented_calls()


def section(documented, heading):
    """The text under a heading of the docstring, or "" if there is no such heading."""
    found = re.search(rf"^{heading}:\n((?:    .*\n?)+)", inspect.getdoc(documented) or "", re.M)
    return found[1] if found else ""


def names_under(documented, heading):
    return set(re.findall(r"^    \**(\w+):", section(documented, heading), re.M))


@pytest.mark.parametrize("name", CALLS)
def test_a_call_has_args_returns_and_raises(name):
    call = CALLS[name]
    signature = inspect.signature(call)
    assert names_under(call, "Args") == set(signature.parameters) - {"self"}
    assert bool(section(call, "Returns")) == (signature.return_annotation not in (None, "None"))
    errors = names_under(call, "Raises")
    assert bool(errors) == (name not in REFUSE_NOTHING)
    assert errors <= set(sunderkit.__all__)


@pytest.mark.parametrize(
    "name", [name for name, cls in CLASSES.items() if dataclasses.is_dataclass(cls)]
)
def test_a_dataclass_describes_the_fields_that_users_need(name):
    """Those are all of an action's, and any of another class's that the manual names."""
    cls = CLASSES[name]
    described = set().union(
        *(names_under(base, heading) for base in cls.__mro__ for heading in ("Args", "Attributes"))
    )
    fields = {field.name for field in dataclasses.fields(cls)}
    needed = fields if issubclass(cls, scenes.Action) else fields & NAMED_IN_MANUAL
    assert needed - described == set()
