"""The static site, built afresh and run in Chromium from a subfolder of a plain host."""

import re
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import sunderkit
from static_site import fetching
from static_site.build import build
from static_site.licences import licences
from tests.web.site.visiting import ask, expect_points, go_to, load, start_on_a_statue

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


def expect_as_the_command(page, sunder, rules, phrase, acts, within):
    question = {"rules": rules, "object": phrase, "attack": acts, "within": within}
    printed = sunder(["odds", "-r", rules, phrase, *acts, *(["--within", within] * bool(within))])
    go_to(page, "#/help")
    expect(page.locator(".guide")).to_be_visible()
    go_to(page, f"./?{urlencode(question, doseq=True)}")
    expect(page.locator(".result .verdict")).to_be_visible(timeout=60_000)
    lines = page.locator(".result > p:not(.muted), .result .working li").all_inner_texts()
    assert len(lines) > 2
    for line in lines:
        assert "".join(line.split()) in "".join(printed.split())


def test_its_answers_are_the_commands_in_every_game(url, visit, sunder):
    page, asked = visit("about:blank"), []
    page.context.on("request", lambda request: asked.append(request.url))
    load(page, url)
    assert {case[0] for case in CASES} == {*sunderkit.RULES}
    for rules, phrase, acts, within in CASES:
        expect_as_the_command(page, sunder, rules, phrase, acts, within)
        total = sunderkit.game(rules).examples.total
        page.locator("#preview .act [name=text]").fill(total)
        page.keyboard.press("Enter")
        step = sunder.json(f"hit -r {rules} '{phrase}' '{total}'")["hits"][0]["working"][-1]
        expect(page.locator(".cards .latest")).to_contain_text(step)
    assert asked
    assert [each for each in asked if not each.startswith(url)] == []


def test_it_takes_typing_and_shows_progress_before_the_engine_has_come(url, visit):
    page, held = visit("about:blank", 360), []
    page.context.route("**/app.bin", lambda route: held.append(route))
    page.goto(url)
    expect(page.locator("#object")).to_be_focused()
    page.keyboard.type("statue\n14\n")
    expect(page.get_by_role("progressbar")).to_be_visible()
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.get_by_role("progressbar")).to_be_hidden(timeout=60_000)
    expect_points(page, 59)
    expect(page).to_have_url(f"{url}#/scenes/1")


def test_slow_work_goes_to_a_second_worker_which_is_ended_when_idle(url, visit, sunder):
    page = visit("about:blank")
    page.clock.install()
    expect_as_the_command(load(page, url), sunder, *SLOW)
    assert len(page.workers) == 2
    go_to(page, "#/help")
    expect(page.locator(".guide")).to_be_visible()
    # A change that is too much work for the quick worker is stored once, and both then see it.
    ask(page, "/api/scenes", {"rules": "alacrity"})
    ask(page, "/api/scenes/1/import?filename=a.csv", "object\n" + "rope\n" * 300)
    assert len(ask(page, "/api/scenes/1")["objects"]) == 300
    with page.workers[1].expect_event("close"):
        page.clock.fast_forward(31_000)
    assert ask(page, "/api/scenes")


def test_every_page_and_file_works_with_the_python_that_the_site_has(open_site, fixtures):
    page = open_site()
    for rules in sunderkit.RULES:
        scene = ask(page, "/api/scenes", {"rules": rules, "sample": True})["id"]
        ask(page, f"/api/scenes/{scene}/work", {"name": 1, "duration": 2})
        for path in ("", "/log", "/cards"):
            assert "Cell door" in ask(page, f"/scenes/{scene}{path}")
    room = "<p>The <b>hatch</b> has AC 15 and 18 hit points.</p>"
    fifth = sunderkit.RULES.index("5e") + 1
    assert "hatch" in ask(page, f"/api/scenes/{fifth}/paste", {"text": room})["summary"].lower()
    ask(page, "/api/campaigns/import", (fixtures / "iron-coast.toml").read_text("utf-8"))
    assert "voidsteel" in ask(page, "/campaigns/1")
    assert "Iron Coast" in ask(page, "/scenes")

    sheet = ask(page, "/api/scenes/1/export.csv")
    other = ask(page, "/api/scenes", {"rules": sunderkit.RULES[0]})["id"]
    assert ask(page, f"/api/scenes/{other}/import?filename=a.csv", sheet)["changed"]
    refusal = ask(page, f"/api/scenes/{other}/import?filename=a.xlsx", "PK", status=[422])
    assert "CSV" in refusal["detail"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_passes_axe_and_keeps_text_as_text(open_site, scheme):
    mark = "<img src=x onerror=alert(1)>"
    question = {"object": f"{mark} crate, soak 1, si 30", "route": mark, "way": mark}
    page = open_site(
        f"?hit=9&hit=2d4&attack=2d10&within=4&chance=70&{urlencode(question)}",
        360,
        color_scheme=scheme,
        reduced_motion="reduce",
    )
    expect(page.locator(".chart")).to_be_visible()
    expect(page.locator("#preview h2")).to_contain_text(re.compile(re.escape(mark), re.I))
    page.locator("#no-promise summary").click()
    assert page.locator("main img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    findings = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in findings] == []


def test_links_stay_in_the_sites_folder_and_the_players_view_is_said_to_need_a_server(
    url, open_site
):
    page = open_site()
    start_on_a_statue(page)
    expect(page.locator("#table")).to_contain_text("sunder serve")
    for link in page.locator("a[href]").all():
        assert link.evaluate("link => link.href").startswith(url)
    page.get_by_role("link", name="All scenes").click()
    expect(page).to_have_url(f"{url}#/scenes")
    page.go_back()
    expect_points(page, 59)


def test_every_credit_names_its_holder(built):
    texts = licences()
    for library in ("Emscripten", "zstd", "libffi", "Expat", "libmpdec", "HACL*", "stackframe"):
        (text,) = (text for heading, text in texts.items() if library in heading)
        assert re.search(r"Copyright \(c\) (\d{4}|Meta)", text, re.I), library
    assert all(len(text) > 200 and "<copyright holders>" not in text for text in texts.values())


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
