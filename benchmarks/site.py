"""The static site in Chromium, beside a bare Pyodide. Each visit has an empty cache."""

import gzip
import json
import shutil
import statistics
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.measure import SKIPPED, duration, report
from static_site import fetching
from static_site.build import build
from static_site.hosting import hosted
from static_site.packing import files_in
from sunderkit.scenes import Add, Deadline, Hit, SceneStore, SetAttacker

VISITS, SLOWED_VISITS = 5, 3
HITS = 11
# The yardstick: a page that starts Pyodide in a worker and does nothing else.
BARE_PYODIDE = {
    "index.html": """<script>new Worker("bare.js", { type: "module" }).onmessage = () =>
        document.body.append(document.createElement("output"))</script><body>""",
    "bare.js": """import { loadPyodide } from "./pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"));""",
}
STATUE = "site/?rules=alacrity&object=statue"
SLOW = "?rules=epic-path&object=natural+stone,+500+ft+thick" + "".join(
    f"&attack=%2B{bonus}+sunder" for bonus in range(30, 50)
)
# Each kind of first visit: its address, what is typed, the element and text awaited, its target.
FIRST_VISITS = {
    "bare": ("bare/", "", "output", "", None),
    "figures": (STATUE, "", "#preview .stats", "Soak 8", 1.0),
    "stored hit": ("site/", "statue\n14\n", ".cards .points", "59", 1.5),
    "odds": (f"{STATUE}&attack=4d10+maul&within=4", "", ".verdict", "", 1.8),
}
# Defines `shown(selector, text)`, which resolves to the page's age in seconds when that appears.
WHEN_SHOWN = """window.shown = (selector, text = "") => new Promise((resolve, reject) => {
    setTimeout(reject, 180000, `${selector} never showed ${text}`);
    const check = () => {
        if (!document.querySelector(selector)?.textContent.includes(text)) return;
        observer.disconnect();
        resolve(performance.now() / 1000);
    };
    const observer = new MutationObserver(check);
    observer.observe(document, { childList: true, subtree: true, characterData: true });
    check();
});"""
# Types a value into a field, and resolves to the seconds until `selector` shows `text`.
AFTER_TYPING = """async ([field, value, selector, text]) => {
    const [input, start] = [document.querySelector(field), performance.now() / 1000];
    const when = shown(selector, text);
    input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    if (input.form.matches(".act")) input.form.requestSubmit();
    return (await when) - start;
}"""
RESTORE = """async (body) => {
    const engine = await import(document.querySelector("script[src$='site/engine.js']").src);
    const response = await engine.fetchFromEngine("/api/restore", { method: "POST", body });
    location.hash = `/scenes/${(await response.json()).id}`;
}"""
# Edits to a preview with its odds, each as the arguments of AFTER_TYPING.
LATER_EDITS = {
    "odds": [("[name=attack]", f"{n}d10 maul", ".result", f"{n}d10") for n in range(5, 10)],
    "figures": [
        ("#object", name, "#preview h2", name.capitalize())
        for name in ("anvil", "barrel", "iron chain", "wagon", "marble statue")
    ],
}
# Chromium's own throttle leaves workers at full speed. This pauses a whole process group instead.
PAUSE_THREE_QUARTERS = """
import os, select, signal, sys, time
while not select.select([sys.stdin], [], [], 0.003)[0]:
    os.killpg(int(sys.argv[1]), signal.SIGSTOP)
    time.sleep(0.009)
    os.killpg(int(sys.argv[1]), signal.SIGCONT)
"""


def _process_ids(browser, kind):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [each["id"] for each in processes if each["type"] == kind]


@contextmanager
def _slowed_four_times(browser):
    (leader,) = _process_ids(browser, "browser")
    command = [sys.executable, "-c", PAUSE_THREE_QUARTERS, str(leader)]
    with subprocess.Popen(command, stdin=subprocess.PIPE):  # It ends when its input is closed.
        yield


@contextmanager
def _visit(browser, host, kind):
    """Make a first visit. Yield the page, and the seconds until what it awaits was shown."""
    address, typed, selector, text, _ = FIRST_VISITS[kind]
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(180_000)
        page.add_init_script(
            f"{WHEN_SHOWN} window.first = shown(...{json.dumps([selector, text])})"
        )
        page.goto(f"{host}/{address}", wait_until="commit")
        if typed:
            page.wait_for_selector("#object:focus")
            page.keyboard.type(typed)
        yield page, page.evaluate("first")


def _wait_for_offline_copy(page):
    page.evaluate("shown('#offline-copy', 'Ready')")


def _report(work, ours, yardstick, result, target, holds, is_slowed):
    """A slowed row is only reported, since the targets are for the full speed."""
    if is_slowed:
        work, target, holds = f"{work}, slowed four times", "", None
    report(work, ours, yardstick, result, target, holds)


def measure_size(site):
    size = sum(len(gzip.compress(data)) for data in files_in(site).values()) / 1e6
    report("The static site, compressed", f"{size:.2f} MB", "", "", "13 MB", size <= 13)


def measure_first_visits(browser, host, is_slowed=False):
    taken = {kind: [] for kind in FIRST_VISITS}
    for _ in range(SLOWED_VISITS if is_slowed else VISITS):
        for kind in FIRST_VISITS:
            with _visit(browser, host, kind) as (_, seconds):
                taken[kind].append(seconds)
    bare = statistics.median(taken.pop("bare"))
    for kind, each in taken.items():
        seconds, most = statistics.median(each), FIRST_VISITS[kind][-1]
        shown = duration(seconds), f"a bare Pyodide {duration(bare)}"
        result = f"{seconds / bare:.2f}× as long"
        _report(f"Its first {kind}", *shown, result, f"{most}×", seconds <= most * bare, is_slowed)


def measure_later_edits(browser, host):
    with _visit(browser, host, "odds") as (page, _):
        _wait_for_offline_copy(page)
        for what, edits in LATER_EDITS.items():
            slowest = max(page.evaluate(AFTER_TYPING, edit) for edit in edits)
            work = f"Its later {what}, from the keystroke: the slowest of {len(edits)}"
            report(work, duration(slowest), "", "", "150 ms", slowest <= 0.15)


def scene_export(home, changes):
    """A scene with a door, an attacker on it and a deadline, after that many changes."""
    start = [Add("door, soak 0, si 500", "Door"), SetAttacker("Bron", "4d10", on=1), Deadline(20)]
    store = SceneStore(home)
    scene = store.new(f"After {changes}", "alacrity", actions=start).id
    for _ in range(changes - len(start)):
        store.do(scene, Hit(1, "0"))
    return store.export(scene).decode()


def measure_later_hits(browser, host, exports, is_slowed=False):
    with _visit(browser, host, "stored hit") as (page, _):
        _wait_for_offline_copy(page)
        for changes, export in exports.items():
            page.evaluate(RESTORE, export)
            page.evaluate("shown('.cards .points', '500/')")
            page.evaluate("document.querySelector('.cards details').open = true")
            taken = []
            for left in range(499, 499 - HITS, -1):
                page.wait_for_timeout(300)
                hit = (".cards .act [name=text]", "1", ".cards .points", f"{left}/")
                taken.append(page.evaluate(AFTER_TYPING, hit))
            work = f"Its later hit, stored and shown, after {changes:,} changes"
            middle, slowest = duration(statistics.median(taken)), max(taken)
            result = f"the slowest of {HITS} {duration(slowest)}"
            _report(work, middle, "", result, "150 ms", slowest <= 0.15, is_slowed)


def _page_megabytes(browser):
    """The memory of the largest page's process, with a fair share of what processes share."""
    rollups = (Path(f"/proc/{each}/smaps_rollup") for each in _process_ids(browser, "renderer"))
    return max(int(each.read_text().split("Pss:")[1].split()[0]) for each in rollups) / 2**10


def measure_memory(browser, host):
    with _visit(browser, host, "bare"):
        bare = f"a bare Pyodide {_page_megabytes(browser):.0f} MB"

    def report_memory(when):
        report(f"Its memory {when}", f"{_page_megabytes(browser):.0f} MB", bare, "", "", None)

    with _visit(browser, host, "odds") as (page, _):
        _wait_for_offline_copy(page)
        report_memory("after the first odds")
        page.goto(f"{host}/site/{SLOW}")
        page.wait_for_selector(".verdict")
        report_memory("with the second worker")
        while len(page.workers) > 1:
            page.wait_for_timeout(1000)
        page.wait_for_timeout(3000)
        report_memory("once that has ended")


def run():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium or not shutil.which("npm") or sys.platform != "linux":
        SKIPPED.append("the static site, which needs Linux, and chromium and npm on PATH")
        return
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        build(folder / "site")
        measure_size(folder / "site")
        shutil.copytree(fetching.pyodide(), folder / "bare")
        for name, text in BARE_PYODIDE.items():
            (folder / "bare" / name).write_text(text)
        exports = {changes: scene_export(folder / "home", changes) for changes in (10, 2000)}
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        with hosted(folder) as host:
            measure_first_visits(browser, host)
            measure_later_edits(browser, host)
            measure_later_hits(browser, host, exports)
            measure_memory(browser, host)
            with _slowed_four_times(browser):
                measure_first_visits(browser, host, is_slowed=True)
                measure_later_hits(browser, host, exports, is_slowed=True)
