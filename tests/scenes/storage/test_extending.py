"""The documented ways to extend the format, tried on a copy of the source."""

import ast
import inspect
import os
import shutil
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import pytest

import sunderkit
from sunderkit import scenes
from sunderkit.database import schema
from sunderkit.dice.expression import Dice
from sunderkit.model.attack import Attack
from sunderkit.model.strike import Strike
from sunderkit.model.target import Target
from sunderkit.scenes.state import Clock
from sunderkit.scenes.storage import slots
from sunderkit.scenes.storage.upgrade import Reader

PACKAGE = Path(sunderkit.__file__).parent
T = TypeVar("T")

NEW_THINGS = """
import shutil
from dataclasses import dataclass, replace

from sunderkit import scenes


@dataclass(frozen=True)
class Tag(scenes.Action):
    def apply(self, scene, context):
        first = scene.objects[0]
        tagged = scene.updated(replace(first, tag="x", target=replace(first.target, tag="y")))
        after = replace(tagged, extra=replace(scene.extra, tag="z"))
        return scenes.actions.change.Change(after, "Tagged.")


def test_new_things_hold_values_in_an_old_scene(store, home, fixtures):
    def tags(scene):
        return scene.objects[0].tag, scene.objects[0].target.tag, scene.extra.tag

    home.mkdir()
    shutil.copy(fixtures / "version-1" / "scenes.sqlite3", home)
    assert tags(store.do(1, Tag()).scene) == ("x", "y", "z")
    copy = store.restore(store.export(1), "Copy")
    assert tags(copy) == ("x", "y", "z")
    assert tags(store.undo(copy.id).scene) == ("", "", "")
"""


class Source:
    def __init__(self, folder):
        self.folder = shutil.copytree(PACKAGE, folder / "sunderkit")

    def _file(self, thing):
        return self.folder / Path(inspect.getfile(thing)).relative_to(PACKAGE)

    def add_to(self, cls, code):
        """After the class's last field."""
        text = self._file(cls).read_text("utf-8")
        (node,) = (e for e in ast.parse(text).body if getattr(e, "name", "") == cls.__name__)
        end = max(each.end_lineno for each in node.body if isinstance(each, ast.AnnAssign))
        lines = text.splitlines()
        lines.insert(end, textwrap.indent(textwrap.dedent(code), "    "))
        self._file(cls).write_text("\n".join(lines), "utf-8")

    def append(self, module, code):
        with self._file(module).open("a", encoding="utf-8") as file:
            file.write(f"\n{textwrap.dedent(code)}\n")

    def replace(self, thing, old, new):
        text = self._file(thing).read_text("utf-8")
        assert old in text
        self._file(thing).write_text(text.replace(old, new), "utf-8")


def test_old_scenes_need_no_migration_code_for_new_fields_tables_and_slots(tmp_path, fixtures):
    source = Source(tmp_path / "src")
    stored = (scenes.SceneObject, Clock, scenes.Attacker, scenes.Entry, Target, Attack, Strike)
    for cls in (*stored, Dice, scenes.Hit, scenes.Add):
        source.add_to(cls, 'tag: str = ""')
    source.replace(
        scenes.Scene,
        "T = TypeVar",
        '@dataclass(frozen=True)\nclass Extra:\n    tag: str = ""\nT = TypeVar',
    )
    source.add_to(scenes.Scene, "extra: Extra")
    source.append(slots, "from sunderkit.scenes.state import Extra\nSINGLE_SLOTS['extra'] = Extra")
    source.append(
        schema,
        """
        TABLES["extras"] = TableDefinition(("id INTEGER PRIMARY KEY",))
        for name, table in TABLES.items():
            TABLES[name] = table._replace(columns=(*table.columns, "tag TEXT DEFAULT 'new'"))
        """,
    )
    # The one thing here that does need code: a field that was stored under another name.
    source.replace(Clock, "    label: str", "    caption: str")
    source.replace(Clock, "clock.label", "clock.caption")
    source.replace(scenes.Deadline, ", label=", ", caption=")
    source.replace(scenes.Deadline, "clock.label", "clock.caption")
    source.add_to(
        Clock,
        """
        @staticmethod
        def upgrade_stored(data):
            return {"caption" if key == "label" else key: data[key] for key in data}
        """,
    )

    tests = tmp_path / "tests"
    shutil.copytree(fixtures / "version-1", tests / "fixtures" / "version-1")
    # One game's samples of version 2 are enough here, as test_old_scenes.py runs them all.
    (tests / "fixtures" / "version-2").mkdir()
    for sample in (fixtures / "version-2").glob("pf2*.json"):
        shutil.copy(sample, tests / "fixtures" / "version-2")
    (tests / "scenes" / "storage").mkdir(parents=True)
    shutil.copy(fixtures.with_name("conftest.py"), tests)
    shutil.copy(Path(__file__).with_name("test_old_scenes.py"), tests / "scenes" / "storage")
    (tests / "scenes" / "test_new_things.py").write_text(NEW_THINGS)
    # What today's code writes is an old scene to that copy too.
    today = scenes.SceneStore(tests / "fixtures" / "version-today")
    scene = today.restore((fixtures / "version-1" / "pf1.json").read_bytes())
    today.do(scene.id, scenes.Add("rope", "Newer"))
    today.do(scene.id, scenes.Hit("Newer", "1 slashing", by="Bron"))
    (today.home / "pf1.json").write_bytes(today.export(scene.id))

    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-qx", f"--basetemp={tmp_path / 'temp'}"],
        cwd=tests,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "src")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


@dataclass(frozen=True)
class Step:
    text: str
    points: int = 0


@dataclass(frozen=True)
class Base:
    steps: tuple[Step, ...]

    @staticmethod
    def upgrade_stored(data):
        return data | {"steps": [{"text": e} if isinstance(e, str) else e for e in data["steps"]]}


@dataclass(frozen=True)
class Nested(Base):
    inner: "Nested | None" = None
    count: int = 0

    @staticmethod
    def upgrade_stored(data):
        return {"count" if key == "number" else key: data[key] for key in data}


@dataclass(frozen=True)
class Holder(Generic[T]):
    many: tuple[T, ...]
    pair: tuple[int, T]
    named: dict[str, T]


def test_a_reshaped_field_is_upgraded_wherever_it_is_and_only_once():
    old = {"steps": ["a"], "number": 2, "inner": {"steps": ["b", {"text": "c", "points": 3}]}}
    new = Nested((Step("a"),), Nested((Step("b"), Step("c", 3))), 2)
    reader = Reader(Holder[Nested])
    value = reader.from_data({"many": [old], "pair": [1, old], "named": {"x": old}})
    assert value == Holder((new,), (1, new), {"x": new})
    assert reader.from_data(slots.plain_data(value)) == value


@pytest.mark.parametrize("text", ["{}", '{"steps": 3}', '{"steps": [3]}', "[]", "{"])
def test_data_that_an_upgrade_trips_on_is_damaged_data(text):
    with pytest.raises(ValueError, match=r"shape|Expected|truncated"):
        Reader(Nested).from_json(text)
