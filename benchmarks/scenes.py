"""Scene commands: a hit in a long history, large sheets, and large scenes."""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.measure import IMPORT_NUMPY, SUNDER, duration, report, run_measured, side_by_side
from sunderkit.scenes import Add, Deadline, Hit, SceneStore, SetAttacker
from sunderkit.web.routes import screen_pages


def scene_command(folder, *arguments):
    return ["env", f"SUNDER_HOME={folder}", SUNDER, "scene", *arguments]


def hit_command_after(folder, changes):
    """Store a scene with `changes` hits in its history, and return a command that hits in it."""
    store = SceneStore(folder)
    store.use(store.new("Siege", "epic-path").id)
    store.do("Siege", Add("natural stone, durability 10000", "Wall"))
    store.do("Siege", SetAttacker("Bron", "+35 sunder", on="Wall"))
    store.do("Siege", Deadline(400))
    for _ in range(changes):
        store.do("Siege", Hit("Wall", "+25 sunder"))
    store.do("Siege", Add("brick wall, 10 ft thick", "Gatehouse"))
    store.do("Siege", SetAttacker("Bron", on="Gatehouse"))
    return scene_command(folder, "hit", "Gatehouse", "--by", "Bron")


def measure_hits(folder):
    commands = (
        IMPORT_NUMPY,
        hit_command_after(folder / "new", 0),
        hit_command_after(folder / "old", 10_000),
    )
    (numpy, _), (new, _), (old, _) = side_by_side(*commands)
    for work, ours, name, yardstick, most in (
        ("`scene hit`, with its odds", new, "importing numpy", numpy, 4),
        ("The same after 10,000 changes", old, "a new scene", new, 1.5),
    ):
        result = f"{ours / yardstick:.2f}× as long"
        holds = ours <= most * yardstick
        report(work, duration(ours), f"{name} {duration(yardstick)}", result, f"{most}×", holds)


def measure_imports(folder):
    results = []
    for rows in (500, 5000):
        home, sheet = folder / str(rows), folder / f"{rows}.csv"
        lines = (
            f'Wall {n},"brick wall, durability {n + 1}, 7 ft thick",Note {n}' for n in range(rows)
        )
        sheet.write_text("\n".join(["name,object,notes", *lines]))
        store = SceneStore(home)
        store.use(store.new("Prep", "epic-path").id)
        results.append(run_measured([SUNDER, "scene", "import", str(sheet)], SUNDER_HOME=str(home)))
        if len(store.scene("Prep").objects) != rows:
            raise SystemExit(f"{rows} rows were not all imported")
    (small, _, _), (large, megabytes, _) = results
    report(
        "Importing 5,000 unlike rows",
        f"{duration(large)}, {megabytes:.0f} MB",
        f"500 rows {duration(small)}",
        f"{large / small:.1f}× as long",
        "10×, 150 MB",
        large <= 10 * small and megabytes < 150,
    )


def measure_work(folder):
    store = SceneStore(folder)
    store.use(store.new("Dig", "alacrity").id)
    store.do("Dig", Add("hill, soak 0, si 10000, 100 sections"))
    store.do("Dig", SetAttacker("Diggers", "20x 1, 99% to hit", on="hill"))
    seconds, _, output = run_measured([SUNDER, "scene", "work", "hill"], SUNDER_HOME=str(folder))
    holds = seconds < 5 and "1,000,000 did harm" in " ".join(output.split())
    report("`scene work`, a million harmful swings", duration(seconds), "", "", "5 s", holds)


def report_scaling(work, large, name, small, most):
    """Report whether the command `large` takes at most `most` times as long as `small`."""
    (ours, _), (yardstick, _) = side_by_side(large, small, runs=3)
    result, holds = f"{ours / yardstick:.1f}× as long", ours <= most * yardstick
    report(work, duration(ours), f"{name} {duration(yardstick)}", result, f"{most}×", holds)


def measure_heavy_walls(folder):
    """Walls whose odds are slow must neither slow `scene show` down nor cost a door its odds."""
    commands = []
    for walls in (40, 10):
        store = SceneStore(folder / str(walls))
        store.use(store.new("Siege", "epic-path").id)
        store.do("Siege", Deadline(100_000))
        phrases = [f"natural stone, durability {2000 + n}, 500 ft thick" for n in range(walls)]
        for number, phrase in enumerate([*phrases, "sturdy wood door"]):
            store.do("Siege", Add(phrase, f"Job {number}"))
            store.do("Siege", SetAttacker(f"Crew {number}", "4x +35 sunder", on=f"Job {number}"))
        commands.append(scene_command(store.home, "show", "--json"))
    if json.loads(run_measured(commands[0])[2])["objects"][-1]["outlook"]["over_budget"]:
        raise SystemExit("The door beside the heavy walls has no odds")
    report_scaling("`scene show`, 40 heavy walls", commands[0], "10 walls", commands[1], 2)


def measure_many_names(folder):
    store = SceneStore(folder)
    scene = store.use(store.new("Town", "epic-path").id)
    things = store.do("Town", Add("natural stone, durability 10000", "Wall", count=5000)).objects
    hit = scene_command(folder, "hit", things[0].name, "47 sunder")
    few, many = ([*hit, *(f"--also={each.name}" for each in things[1:n])] for n in (100, 1000))
    report_scaling("`scene hit` on 1,000 of 5,000 objects", many, "on 100", few, 3)
    kilobytes = len(screen_pages.scene_page(store.exactly(scene.id), store).body) / 1000
    report("That scene's page", f"{kilobytes:.0f} kB", "", "", "300 kB", kilobytes < 300)


def measure_many_scenes(folder):
    commands = []
    for scenes in (10_000, 10):
        store = SceneStore(folder / str(scenes))
        store.new("Night 0", "epic-path")
        # The rows are inserted directly. A listing reads nothing else, and making each scene
        # through the store would take minutes.
        with closing(sqlite3.connect(store.home / "scenes.sqlite3")) as connection, connection:
            rows = ((f"Night {number}", "epic-path") for number in range(1, scenes))
            connection.executemany("INSERT INTO scenes (name, rules) VALUES (?, ?)", rows)
        commands.append(scene_command(store.home, "list"))
    if len(run_measured(commands[0])[2].splitlines()) != 10_001:
        raise SystemExit("The scenes were not all listed")
    report_scaling("`scene list`, 10,000 scenes", commands[0], "10 scenes", commands[1], 3)


def run():
    for part in (
        measure_hits,
        measure_imports,
        measure_work,
        measure_heavy_walls,
        measure_many_names,
        measure_many_scenes,
    ):
        with tempfile.TemporaryDirectory() as folder:
            part(Path(folder))
