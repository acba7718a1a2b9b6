"""Scene commands: a hit in a long history, and importing large sheets."""

import tempfile
from pathlib import Path

from benchmarks.measure import IMPORT_NUMPY, SUNDER, duration, process, report, side_by_side
from sunderkit.scenes import Add, Deadline, Hit, SceneStore, SetAttacker


def prepared(folder, changes):
    store = SceneStore(folder)
    store.use(store.new("Siege", "epic-path").id)
    store.do("Siege", Add("natural stone, durability 10000", "Wall"))
    store.do("Siege", SetAttacker("Bron", "+35 sunder", on="Wall"))
    store.do("Siege", Deadline(400))
    for _ in range(changes):
        store.do("Siege", Hit("Wall", "+25 sunder"))
    store.do("Siege", Add("brick wall, 10 ft thick", "Gatehouse"))
    store.do("Siege", SetAttacker("Bron", on="Gatehouse"))
    return ["env", f"SUNDER_HOME={folder}", SUNDER, "scene", "hit", "Gatehouse", "--by", "Bron"]


def hits(folder):
    commands = IMPORT_NUMPY, prepared(folder / "new", 0), prepared(folder / "old", 10_000)
    (numpy, _), (new, _), (old, _) = side_by_side(*commands)
    for work, ours, name, yardstick, most in (
        ("`scene hit`, with its odds", new, "importing numpy", numpy, 4),
        ("The same after 10,000 changes", old, "a new scene", new, 1.5),
    ):
        result = f"{ours / yardstick:.2f}× as long"
        holds = ours <= most * yardstick
        report(work, duration(ours), f"{name} {duration(yardstick)}", result, f"{most}×", holds)


def imports(folder):
    results = []
    for rows in (500, 5000):
        home, sheet = folder / str(rows), folder / f"{rows}.csv"
        lines = (
            f'Wall {n},"brick wall, durability {n + 1}, 7 ft thick",Note {n}' for n in range(rows)
        )
        sheet.write_text("\n".join(["name,object,notes", *lines]))
        store = SceneStore(home)
        store.use(store.new("Prep", "epic-path").id)
        results.append(process([SUNDER, "scene", "import", str(sheet)], SUNDER_HOME=str(home)))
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


def work(folder):
    store = SceneStore(folder)
    store.use(store.new("Dig", "alacrity").id)
    store.do("Dig", Add("hill, soak 0, si 10000, 100 sections"))
    store.do("Dig", SetAttacker("Diggers", "20x 1, 99% to hit", on="hill"))
    seconds, _, output = process([SUNDER, "scene", "work", "hill"], SUNDER_HOME=str(folder))
    holds = seconds < 5 and "1,000,000 did harm" in " ".join(output.split())
    report("`scene work`, a million harmful swings", duration(seconds), "", "", "5 s", holds)


def run():
    for part in (hits, imports, work):
        with tempfile.TemporaryDirectory() as folder:
            part(Path(folder))
