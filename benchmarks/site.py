"""The static site in Chromium, beside a bare Pyodide. Each visit has an empty cache."""

import gzip
import shutil
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.measure import SKIPPED, duration, report
from static_site import fetching
from static_site.build import build
from static_site.hosting import hosted
from static_site.packing import files_in

VISITS = 7
FIGURES = "site/?rules=alacrity&object=statue"
ODDS = f"{FIGURES}&attack=4d10+maul&within=4"
# The yardstick: a page that starts Pyodide in a worker and does nothing else.
BARE_PYODIDE = {
    "index.html": """<script>new Worker("bare.js", { type: "module" }).onmessage = () =>
        document.body.append(document.createElement("output"))</script><body>""",
    "bare.js": """import { loadPyodide } from "./pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"));""",
}
# Defines `shown(selector, text)`, which resolves to the page's age in seconds when that appears.
WHEN_SHOWN = """window.shown = (selector, text = "") => new Promise((resolve, reject) => {
    setTimeout(reject, 30000, `${selector} never showed ${text}`);
    new MutationObserver((_, observer) => {
        if (!document.querySelector(selector)?.textContent.includes(text)) return;
        observer.disconnect();
        resolve(performance.now() / 1000);
    }).observe(document, { childList: true, subtree: true, characterData: true });
});"""
# Types a value into a field, and resolves to the seconds until `selector` shows `text`.
AFTER_TYPING = """async ([field, value, selector, text]) => {
    const [input, start] = [document.querySelector(field), performance.now() / 1000];
    const when = shown(selector, text);
    input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    if (input.id === "total") input.form.requestSubmit();
    return (await when) - start;
}"""
# Edits to a page that has loaded, each as the arguments of AFTER_TYPING.
LATER_EDITS = {
    "figures": [
        ("[name=object]", name, ".preview", name.capitalize())
        for name in ("anvil", "barrel", "iron chain", "wagon", "marble statue")
    ],
    "hit": [("#total", str(n), "#hits .latest", f"{n} damage") for n in range(9, 14)],
    "odds": [("[name=attack]", f"{n}d10 maul", "#result", f"{n}d10") for n in range(5, 10)],
}


def _visit(browser, url, selector):
    """Open a URL with an empty cache. Return the page, and the seconds until `selector` showed."""
    page = browser.new_context().new_page()
    page.add_init_script(f"{WHEN_SHOWN} window.first = shown('{selector}');")
    page.goto(url, wait_until="commit")
    return page, page.evaluate("first")


def _seconds_until_shown(browser, url, selector):
    page, seconds = _visit(browser, url, selector)
    page.context.close()
    return seconds


def measure_size(site):
    size = sum(len(gzip.compress(data)) for data in files_in(site).values()) / 1e6
    report("The static site, compressed", f"{size:.2f} MB", "", "", "12 MB", size <= 12)


def measure_first_visit(browser, url):
    visits = [("bare/", "output"), (FIGURES, ".figures"), (ODDS, ".verdict")]
    turns = [
        [_seconds_until_shown(browser, f"{url}/{path}", selector) for path, selector in visits]
        for _ in range(VISITS)
    ]
    bare, *ours = map(statistics.median, zip(*turns, strict=True))
    for what, seconds, most in zip(("figures", "odds"), ours, (1.4, 1.8), strict=True):
        shown = duration(seconds), f"a bare Pyodide {duration(bare)}"
        ratio = seconds / bare
        report(f"Its first {what}", *shown, f"{ratio:.2f}× as long", f"{most}×", ratio <= most)


def measure_later_edits(browser, url):
    page, _ = _visit(browser, f"{url}/{ODDS}", ".verdict")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    for what, edits in LATER_EDITS.items():
        slowest = max(page.evaluate(AFTER_TYPING, edit) for edit in edits)
        work = f"Its later {what}, from the keystroke: the slowest of {len(edits)}"
        report(work, duration(slowest), "", "", "150 ms", slowest <= 0.15)


def run():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium or not shutil.which("npm"):
        SKIPPED.append("the static site, which needs chromium and npm on PATH")
        return
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        build(folder / "site")
        measure_size(folder / "site")
        shutil.copytree(fetching.pyodide(), folder / "bare")
        for name, text in BARE_PYODIDE.items():
            (folder / "bare" / name).write_text(text)
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        with hosted(folder) as url:
            measure_first_visit(browser, url)
            measure_later_edits(browser, url)
