"""The pages, in real Chromium."""

from urllib.parse import urljoin

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import sunderkit
from sunderkit.scenes import Add, Hit, SetAttacker
from tests.web.playing import (
    card,
    choose,
    edit,
    expect_left,
    listed,
    more,
    open_card,
    open_menu,
    press,
    press_by_key,
    preview,
    shown_by,
    stored_cards,
    strike,
    tab,
    top_box,
    total_box,
)

LINK = "/plan?rules=alacrity&object=strong+door&attack=2d10&within=4"
LINK += "&way=pick+60%25&route=rope&chance=70&hit=9&hit=2d6"


def test_a_whole_night_with_a_player_following(serve, visit, store, fixtures):
    url = serve().url
    player, gm = visit(f"{url}/players", width=360), visit(f"{url}/scenes")
    expect(player.get_by_role("heading")).to_have_text("Waiting for the GM")
    gm.goto(f"{url}/scenes/{store.new('Epic Path night', 'epic-path').id}")

    top_box(gm).fill("cage")
    gm.get_by_text("Change its figures").click()
    gm.get_by_label("Size").select_option("large")
    expect(gm.locator(".preview")).to_contain_text("Large cage door Adapted DC 45Durability 13")
    press(gm, "Add")
    expect(stored_cards(gm)).to_have_count(1)
    expect(gm.get_by_text("Players cannot see it")).to_be_visible()
    expect(player.get_by_role("heading")).to_have_text("Waiting for the GM")
    press(gm, "Show to players")
    expect(gm.get_by_text("Players see this scene")).to_be_visible()
    expect(player.get_by_role("listitem")).to_have_text(["Door 1 Untouched"], use_inner_text=True)

    gm.get_by_text("Sheets, cards and export").click()
    gm.get_by_label("Prep sheet").set_input_files(fixtures / "jailbreak.csv")
    press(gm, "Import")
    expect(gm.get_by_role("article")).to_have_count(7)
    expect(player.get_by_role("listitem")).to_have_count(6)

    press(gm, "Add an attacker")
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("Name").fill("Bron")
    dialog.get_by_label("Attack", exact=True).fill("+32")
    dialog.get_by_text("Attack words").click()
    dialog.get_by_label("Sunder weapon it has").check()
    dialog.get_by_label("Working on").select_option(label="Cell door")
    press_by_key(dialog, "Save")
    expect(dialog).to_be_hidden()
    gm.get_by_label("Rounds").fill("4")
    press(gm.locator("#deadline"), "Set")
    door = open_card(gm, "Cell door")
    expect(door).to_contain_text("in time")

    strike(gm, "Cell door", "74")
    expect(door).to_contain_text("74 against DC 40: 34 over = 7")
    expect(player.locator(".struck")).to_contain_text("Failing")
    press(gm, "Undo")
    expect_left(door, 8)
    press(gm, "Redo")
    press(gm, "Next round")
    expect(player.get_by_role("heading", level=1)).to_have_text("Round 2")
    section = more(gm, "Cell door", "Correct or repair")
    section.get_by_label("Durability left").fill("8")  # So that no roll below can break it.
    press(section, "Set")
    press(door, "Roll for Bron")
    expect(door).to_contain_text("1d20 [")

    more(gm, "Warden's strongbox", "Reveal to players")
    expect(player.get_by_role("listitem")).to_have_count(7)
    strike(gm, "Irons 1", "pick 100%")
    expect(player.locator("[data-name='Irons 1']")).to_contain_text("open")
    section = more(gm, "Irons 2", "One shot at several")
    section.get_by_label("Total or dice").fill("60 siege")
    section.get_by_label("Irons 3").check()
    press(section, "Hit them")
    expect(card(gm, "Irons 3")).to_contain_text("broken", ignore_case=True)
    press(more(gm, "Irons 3", "Correct or repair"), "Repair")
    expect_left(card(gm, "Irons 3"), 3)

    section = edit(gm, "Cage door")
    section.get_by_label("Notes").fill("Warped")
    press(section, "Save")
    expect(card(gm, "Cage door")).to_contain_text("Warped")
    expect(player.get_by_role("heading", name="Door 1")).to_be_visible()
    press(gm, "Change Bron")
    dialog.get_by_label("Working on").select_option(label="Nothing")
    press(dialog, "Save")
    press(open_card(gm, "Outer wall"), "Bring the free attackers")
    expect(gm.locator("#crew")).to_contain_text("on Outer wall")
    press(more(gm, "Outer wall", "Long work"), "Roll the work")
    expect(card(gm, "Outer wall")).to_contain_text("2 ft cleared")

    store.do(1, Hit("Irons 3", "23 sunder"))
    expect_left(card(gm, "Irons 3"), 2)
    expect(player.locator("[data-name='Irons 3']")).to_contain_text("Battered")

    with gm.expect_download() as download:
        gm.get_by_role("link", name="Export whole scene").click()
    gm.get_by_text("Rename or delete").click()
    gm.once("dialog", lambda question: question.accept())
    press(gm, "Delete scene")
    gm.wait_for_url(f"{url}/scenes")
    gm.get_by_text("Restore an exported scene").click()
    gm.get_by_label("Export (.json)").set_input_files(download.value.path())
    press(gm, "Restore")
    expect_left(card(gm, "Irons 3"), 2)


def test_the_keyboard_alone_gets_from_a_new_scene_to_a_hit(serve, visit, store):
    store.new("Night", "alacrity")
    page = visit(f"{serve().url}/scenes/1")
    expect(top_box(page)).to_be_focused()
    page.keyboard.type("door")
    expect(page.locator(".matches button").first).to_contain_text("Strong wooden door")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(total_box(preview(page))).to_be_focused()
    page.keyboard.type("14\n")
    expect(stored_cards(page)).to_contain_text("14 - Soak 5 = 9")
    expect(total_box(stored_cards(page))).to_be_focused()


def test_an_error_stands_beside_the_field_and_keeps_the_text(jailbreak, serve, visit, sunder):
    page = visit(f"{serve().url}/scenes/1")
    strike(page, "Cell door", "47 sundre")
    expect(card(page, "Cell door").get_by_role("alert")).to_contain_text("sunder")
    sunder("scene remove 'irons 1'")
    expect(page.get_by_role("article")).to_have_count(5)
    total = total_box(card(page, "Cell door"))
    expect(total).to_have_value("47 sundre")
    expect(total).to_be_focused()


def test_totals_typed_faster_than_the_network_land_in_turn(jailbreak, serve, visit, store):
    for name in ("Mira", "Tak"):
        store.do(1, SetAttacker(name, "+20 sunder", on="Cell door"))
    page = visit(f"{serve().url}/scenes/1")
    held = []
    page.route("**/turn", lambda route: held.append(route), times=1)
    door = open_card(page, "Cell door")
    press(door, "Words")
    door.get_by_label("Natural roll").select_option("20")
    strike(page, "Cell door", "41")
    page.keyboard.type("42\n50\n", delay=20)
    held[0].continue_()
    expect_left(door, 2)
    assert [entry.summary for entry in store.log(1, last=3)] == [
        f"{name} swings: Cell door loses {points} Durability."
        for name, points in (("Bron", 2), ("Mira", 1), ("Tak", 3))
    ]


def test_a_lost_connection_shows_and_mends_itself(jailbreak, serve, visit, sunder):
    running = serve()
    running.http.post("/api/table", json={"scene": 1})
    pages = [visit(f"{running.url}{path}") for path in ("/scenes/1", "/players")]
    running.stop()
    for page in pages:
        expect(page.get_by_text("Connection lost")).to_be_visible()
    sunder("scene next")
    serve(running.server.port)
    for page in pages:
        expect(page.get_by_text("Connection lost")).to_be_hidden()
        expect(page.get_by_text("Round 2").first).to_be_visible()


def test_removing_the_last_match_shows_the_rest_and_keeps_the_focus(jailbreak, serve, visit, store):
    store.do(1, Add("rope", count=60))
    page = visit(f"{serve().url}/scenes/1")
    expect(card(page, "Irons 2")).to_have_count(0)  # It is too far down to be shown.
    top_box(page).fill("irons 2")
    page.get_by_role("list", name="Already in the scene").get_by_text("Irons 2").click()
    expect(stored_cards(page)).to_have_count(1)
    more(page, "Irons 2", "Remove")
    expect(stored_cards(page)).to_have_count(60)
    expect(page.locator("#board :focus")).to_be_visible()
    first, second = (each.get_attribute("aria-label") for each in stored_cards(page).all()[:2])
    more(page, first, "Remove")
    expect(card(page, second).locator("summary")).to_be_focused()


def test_renaming_deleting_and_bringing_back(jailbreak, serve, visit, store):
    page = visit(f"{serve().url}/scenes/1")
    press(page, "Change Bron")
    page.get_by_role("dialog").get_by_label("Name").fill("Brona")
    press(page.get_by_role("dialog"), "Save")
    expect(shown_by(card(page, "Cell door"))).to_have_text("Brona")
    page.get_by_text("Rename or delete").click()
    page.get_by_label("Scene name").fill("Escape")
    press(page, "Rename")
    expect(page.get_by_role("heading", level=1)).to_have_text("Escape · Epic Path")
    page.once("dialog", lambda question: question.accept())
    press(page, "Delete scene")
    page.get_by_text("Bring back a deleted scene").click()
    press(page, "Bring back Escape")
    expect(shown_by(card(page, "Cell door"))).to_have_text("Brona")
    page.get_by_role("link", name="all scenes").click()
    expect(page.locator("time")).to_have_attribute("datetime", store.scenes()[0].changed_at)


def test_a_sheet_that_is_mended_and_saved_again_imports(serve, visit, store, tmp_path):
    store.new("Night", "epic-path")
    page, sheet = visit(f"{serve().url}/scenes/1"), tmp_path / "prep.csv"
    page.get_by_text("Sheets, cards and export").click()
    files = page.locator("#files")
    for rows, answer in (("Net,rope", "Imported 1"), ("Gate,cage dorr xx", "Mend")):
        sheet.write_text(f"name,object\n{rows}\n")
        files.get_by_label("Prep sheet").set_input_files(sheet)
        press_by_key(page, "Import")
        expect(files).to_contain_text(answer)
    expect(files.get_by_role("status")).to_be_hidden()
    sheet.write_text("name,object\nGate,cage door\n")
    with page.expect_file_chooser() as choosing:
        press_by_key(page, "Import")
    expect(files).to_contain_text("prep.csv has changed since you chose it")
    choosing.value.set_files(sheet)
    page.route("**/import?*", lambda route: route.abort())
    press_by_key(page, "Import")
    expect(listed(page, "Unsent")).to_contain_text("prep.csv")
    page.reload()
    page.unroute("**/import?*")
    expect(card(page, "Gate")).to_be_visible()


def test_the_top_bar_is_one_row_on_a_small_phone(jailbreak, serve, visit):
    page = visit(f"{serve().url}/scenes/1", width=320)
    assert page.locator("#head .controls").bounding_box()["height"] < 60
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_planning(serve, visit, store):
    page = visit(f"{serve().url}/plan?rules=alacrity")
    verdict = page.locator(".result .verdict")
    top_box(page).fill("reinforced door")
    tab(page, "Preview", "Odds")
    for section in ("Stakes and pace", "Tune it"):
        page.get_by_text(section).click()
    page.get_by_label("Attack", exact=True).fill("2d10")
    expect(verdict).to_contain_text("in doubt")
    page.get_by_label("Plot").check()
    expect(verdict).to_contain_text("dramatic moment")
    page.get_by_label("Time limit").fill("4 bananas")
    expect(page.locator(".field:has([name=within]) .error")).to_contain_text("not a time")
    page.get_by_label("Time limit").fill("4")
    tab(page, "Preview", "Other ways")
    page.get_by_label("Way in", exact=True).fill("pick 60%")
    expect(verdict).to_contain_text("10%")
    expect(page.locator(".chart polyline")).to_have_count(2)
    expect(page.locator(".chart")).to_contain_text("Time is up")
    page.get_by_label("Other object", exact=True).fill("rope")
    expect(page.locator(".routes").get_by_role("rowheader").first).to_have_text("Hempen rope")
    tab(page, "Preview", "Odds")
    page.get_by_label("Wanted chance").fill("70")
    expect(page.locator(".tuning")).to_contain_text("SI 20")
    page.get_by_label("Another attacker").fill("4d10")
    expect(verdict).to_contain_text(">99.9%")
    page.reload()
    expect(verdict).to_contain_text(">99.9%")
    more(page, "Preview", "Share").get_by_role("link", name="Stat cards").click()
    expect(page.get_by_role("article")).to_have_count(2)
    assert not store.scenes()


@pytest.mark.parametrize("rules", sunderkit.RULES)
def test_the_sample_and_the_pickers_work_in_every_game(serve, visit, rules):
    game, url = sunderkit.game(rules), serve().url
    page = visit(f"{url}/scenes", width=360)
    press(card(page, game.title), "Sample scene")
    page.wait_for_url("**/scenes/1")
    choose(page, "Cell door", "Fighter")
    press(card(page, "Cell door"), "Roll for Fighter")
    expect(card(page, "Cell door")).to_contain_text("Still to swing: Rogue.")

    page.goto(f"{url}/plan?rules={rules}&object={game.examples.objects[2]}")
    page.get_by_text("Change its figures").click()
    phrase = game.examples.objects[2]
    for modifier in game.modifiers:
        picker = page.locator("#add").get_by_label(modifier.label).first
        expect(picker).to_be_visible()
    modifier = next(each for each in game.modifiers if each.choices and not each.leads)
    page.locator("#add").get_by_label(modifier.label).first.select_option(modifier.choices[0])
    expected = game.target(modifier.write(phrase, modifier.choices[0]))
    expect(page.locator(".preview")).to_contain_text(expected.title, ignore_case=True)


def check_fit_and_axe(page):
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
    findings = Axe().run(page).response["violations"]
    serious = [each for each in findings if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], page.url


def check_controls_fit_a_finger(page):
    too_small = page.locator("button, select, summary, input:not([type=checkbox])").evaluate_all(
        """controls => controls
            .filter((each) => each.checkVisibility() && each.offsetHeight < 44)
            .map((each) => each.outerHTML)"""
    )
    assert too_small == []


def open_every_fold(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")


@pytest.fixture(params=[(360, "dark"), (1280, "light"), (360, "light"), (1280, "dark")], ids=str)
def played(request, jailbreak, serve, visit, store):
    """The screen of a scene in mid-play, on a phone and a laptop, in light and dark."""
    store.do(1, Hit("Cell door", "47", "Bron"))
    store.do(1, Hit("Irons 1", "60 siege"))
    store.do(1, Add("rope", "W" * 60))
    width, scheme = request.param
    return visit(serve().url, width, color_scheme=scheme, reduced_motion="reduce")


@pytest.mark.parametrize("played", [(360, "dark"), (1280, "light")], ids=str, indirect=True)
def test_every_page_fits_and_has_no_serious_axe_finding(played):
    paths = ("/scenes", "/players", "/scenes/1/cards", "/scenes/1/log", "/scenes/9", "/help")
    for path in (*paths, "/?rules=5e", LINK):
        played.goto(urljoin(played.url, path))
        if path == LINK:
            expect(played.locator(".chart")).to_be_visible()
        open_every_fold(played)
        check_fit_and_axe(played)
    tab(played, "Preview", "Other ways")
    check_fit_and_axe(played)


def test_the_screen_fits_and_has_no_serious_axe_finding_with_everything_open(played):
    open_every_fold(played)
    expect(tab(played, "Cell door", "Odds").locator(".result .verdict")).to_be_visible()
    tab(played, "Outer wall", "More")
    strike(played, "Outer wall", "oops")
    expect(card(played, "Outer wall").get_by_role("alert")).to_be_visible()
    check_controls_fit_a_finger(played)
    check_fit_and_axe(played)
    played.route("**/api/**", lambda route: route.abort())
    strike(played, "Cell door", "W" * 60)
    played.reload()
    expect(listed(played)).to_have_count(2)
    more(played, "Cell door", "One shot at several").wait_for()
    check_fit_and_axe(played)
    played.keyboard.press("Escape")
    open_menu(played)
    open_every_fold(played)
    check_controls_fit_a_finger(played)
    check_fit_and_axe(played)
