"""The static site, built afresh and run in Chromium from a subfolder of a plain host."""

import os
import re
import shutil
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import sunderkit
from static_site import fetching
from static_site.build import build
from static_site.hosting import hosted
from tests.web.playing import press

DOOR = "?rules=alacrity&object=strong+wooden+door"
WALL = "castle curtain wall with buttresses, 15 ft thick"
SLOW = ("epic-path", "natural stone, 500 ft thick", [f"+{n} sunder" for n in range(30, 50)], "")
CASES = [
    ("alacrity", "marble statue", ["4d10 maul", "3d10 pick"], "4"),
    ("alacrity", "iron chain", ["4d10kh3 slashing + 1d10! magic fire"], "3"),
    ("epic-path", WALL, ["3x +55 siege, every 30min", "repair 1, every 1d"], "3 days"),
    ("5e", "The hatch has AC 15 and 18 hit points.", ["+5 to hit, 1d8+3 axe, advantage"], "3"),
    ("pf1", "strong wooden door", ["Melee axe +11/+6 (1d8+5/x3)", "force +5"], "2"),
    ("pf2", "trap, hardness 9, hp 60, bt 30, ac 20", ["3x +15 to hit, 2d10+7 greatpick"], "2"),
    ("pf2", "wooden door, simple lock", ["pick +9"], "5"),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("npm is not on PATH")
    build(folder := tmp_path_factory.mktemp("host") / "tools" / "sunder")
    return folder


@pytest.fixture(scope="module")
def url(built):
    with hosted(built.parent.parent) as host:
        yield f"{host}/tools/sunder/"


def go_to(page, **question):
    """As Forward would, so that the engine is not started again."""
    page.evaluate(
        """query => {
            history.pushState(null, "", query);
            dispatchEvent(new PopStateEvent("popstate"));
        }""",
        "?" + urlencode(question, doseq=True),
    )


def expect_as_the_command(page, sunder, rules, phrase, acts, within):
    go_to(page, rules=rules, object=phrase, attack=acts, within=within)
    printed = sunder(["odds", "-r", rules, phrase, *acts, *(["--within", within] * bool(within))])
    expect(page.locator("#result .verdict")).to_be_visible(timeout=60_000)
    lines = page.locator("#result > p:not(.muted), #result .working li").all_inner_texts()
    assert len(lines) > 2
    for line in lines:
        assert "".join(line.split()) in "".join(printed.split())


def wait_until_kept(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.wait_for_function("() => navigator.serviceWorker.controller")


def test_its_answers_are_the_commands_in_every_game(url, visit, sunder):
    page, asked = visit("about:blank"), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(url)
    assert {case[0] for case in CASES} == {*sunderkit.RULES}
    for rules, phrase, acts, within in CASES:
        expect_as_the_command(page, sunder, rules, phrase, acts, within)
        total = sunderkit.game(rules).examples.total
        page.locator("#total").fill(total)
        page.keyboard.press("Enter")
        for step in sunder.json(f"hit -r {rules} '{phrase}' '{total}'")["hits"][0]["working"]:
            expect(page.locator("#hits")).to_contain_text(step)
    assert asked
    assert [each for each in asked if not each.startswith(url)] == []


def test_it_takes_typing_and_shows_progress_before_the_engine_has_come(url, visit):
    page, held = visit("about:blank", 360), []
    page.context.route("**/app.bin", lambda route: held.append(route))
    page.goto(url)
    expect(page.locator("[name=object]")).to_be_focused()
    page.keyboard.type("statue\n14\n")
    expect(page.get_by_role("progressbar")).to_be_visible()
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.locator("#hits")).to_contain_text("14 - Soak 8 = 6")
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_a_slow_question_holds_up_no_other(url, visit, sunder):
    page = visit(url)
    expect_as_the_command(page, sunder, *SLOW)
    assert len(page.workers) == 2


def test_it_works_offline_after_one_visit_and_a_new_build_replaces_it(built, visit, tmp_path):
    site = shutil.copytree(built, tmp_path / "site")
    with hosted(site) as host:
        page = visit(host)
        wait_until_kept(page)
    page.goto(f"{host}/{DOOR}&hit=14&attack=2d10&within=4")
    expect(page.locator("#result .verdict")).to_contain_text("Roll it")
    page.get_by_role("link", name="Credits").click()
    for credit in ("SRD 5.2.1", "Mozilla Public License", "NumPy Developers"):
        expect(page.get_by_role("main")).to_contain_text(credit)

    (old,) = (each.parent for each in site.glob("*/engine"))
    old.rename(site / "newer")
    for name in ("index.html", "offline.js", "manifest.json", "credits/index.html"):
        text = (site / name).read_text("utf-8").replace(old.name, "newer")
        (site / name).write_text(text.replace("${OURS}", "${OURS}2"), "utf-8")
        os.utime(site / name, (2**32, 2**32))
    with hosted(site, int(host.rpartition(":")[2])):
        page.goto(f"{host}/{DOOR}")
        expect(page.get_by_text("There is a new version")).to_be_visible()
    page.reload()
    expect(page.locator(".figures")).to_contain_text("SI 25")
    assert "newer/" in page.content()
    assert len(page.evaluate("caches.keys()")) == 1


def test_a_campaign_file_is_loaded_remembered_and_forgotten(url, visit, fixtures, tmp_path):
    page = visit(f"{url}?rules=Iron+Coast&object=cell+door&hit=9")
    expect(page.locator("#odds")).to_contain_text("load that campaign's file")
    page.get_by_text("Your campaign").click()
    (tmp_path / "bad.toml").write_text("name = ")
    page.get_by_label("Campaign file").set_input_files(tmp_path / "bad.toml")
    expect(page.locator("#campaign .error")).to_contain_text("was not loaded")
    page.get_by_label("Campaign file").set_input_files(fixtures / "iron-coast.toml")
    expect(page.locator("#roles")).to_have_text("Bron uses axe and Mira uses picks.")
    expect(page.locator("#hits")).to_contain_text("9 damage")
    page.goto(url)
    page.keyboard.type("cell door")
    expect(page.locator("#roles")).to_be_visible()
    page.get_by_text("Your campaign").click()
    press(page, "Forget it")
    expect(page.get_by_label("Game").locator("option")).to_have_count(len(sunderkit.RULES))
    expect(page.locator("#roles")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_passes_axe_and_keeps_text_as_text(url, visit, scheme):
    mark = "<img src=x onerror=alert(1)>"
    question = {"object": f"{mark} crate, soak 1, si 30", "route": mark, "way": mark}
    page = visit(
        f"{url}?hit=9&hit=2d4&attack=2d10&within=4&chance=70&{urlencode(question)}",
        360,
        color_scheme=scheme,
        reduced_motion="reduce",
    )
    expect(page.locator(".chart")).to_be_visible()
    expect(page.locator(".preview").first).to_contain_text(re.compile(re.escape(mark), re.I))
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.locator("main img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    findings = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in findings] == []


def test_a_browser_that_cannot_run_it_and_a_lost_download_each_say_so(url, visit):
    page = visit("about:blank")
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.goto(url)
    expect(page.locator("#unable")).to_contain_text("did not download")
    page.add_init_script("delete window.WebAssembly")
    page.reload()
    expect(page.locator("#unable")).to_contain_text("This browser cannot run")


def test_the_build_says_what_it_needs_and_replaces_no_other_folder(tmp_path, monkeypatch):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(SystemExit, match="something other than a built site"):
        build(tmp_path)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match="needs npm"):
        fetching.pyodide()
