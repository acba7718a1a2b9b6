"""Pasting into the page's boxes, on a phone, and through the API."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sunderkit.scenes import Add
from tests.parsing.pasted.samples import CLAW, DOOR, DOOR_PHRASE, GUARDED_ROOM, LONG_ROOM, ROOM
from tests.web.playing import edit, shared_link, tab, top_box, total_box


@pytest.fixture
def server(store, serve):
    store.set_table(store.new("Crypt", "5e").id)
    return serve()


@pytest.fixture
def open_page(server, visit):
    return lambda path: visit(server.url + path, 360, permissions=["clipboard-write"])


def paste(field, text):
    field.focus()
    field.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field.press("ControlOrMeta+v")


def wait_for_a_redraw(page):
    """Has the top box read again, as it is when its answer was lost."""
    with page.expect_response("**/parts/find?*"):
        top_box(page).dispatch_event("input")
    expect(page.locator("#add .box .pickers")).not_to_have_attribute("aria-busy", "true")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_paste_is_shown_and_takes_a_pick(open_page, store):
    page = open_page("/scenes/1")
    field = top_box(page)
    paste(field, DOOR)
    expect(page.locator("#add .preview")).to_contain_text(DOOR_PHRASE, ignore_case=True)
    expect(page.locator("#add .preview")).to_contain_text("needle trap")
    assert fits(page)
    page.get_by_text("Change its figures").click()
    expect(page.locator("#add").get_by_label("Hit points", exact=True)).to_have_value("40")
    page.locator("#add").get_by_label("Hit points", exact=True).fill("55")
    expect(field).to_have_value(DOOR_PHRASE.replace("40", "55"))


@pytest.mark.parametrize("text", [ROOM, LONG_ROOM], ids=["short", "long"])
def test_the_ticked_objects_are_added_as_one_change(open_page, store, text):
    page = open_page("/scenes/1")
    paste(top_box(page), text)
    expect(page.locator("[data-found]:checked")).to_have_count(3)
    expect(page.locator(".skipped")).to_contain_text("Rope")
    page.get_by_label("marble statue").uncheck()
    page.get_by_text("Name, copies, notes and hiding").click()
    wait_for_a_redraw(page)
    assert fits(page)
    page.get_by_role("button", name="Add to the scene").click()
    expect(page.locator(".card")).to_have_count(2)
    assert [each.summary for each in store.log(1)] == ["Added oak door and chest."]
    expect(top_box(page)).to_have_value("")


def test_a_room_is_checked_changed_and_added_with_an_attacker(open_page, store):
    page = open_page("/scenes/1")
    paste(top_box(page), GUARDED_ROOM)
    expect(page.locator("[data-found]")).to_have_count(4)
    expect(page.locator("[data-found]:checked")).to_have_count(2)
    expect(page.locator("mark[data-numbers='1']")).to_have_text(
        ["oak door", "AC 15", "24 hit points"]
    )
    expect(page.locator("mark.unused")).to_contain_text(["DC 14", "bandits", "AC 12", "11 hp"])
    hatch, add = page.get_by_label("figures of number 2"), page.get_by_text("Add to the scene")
    hatch.fill("trapdoor, ac 13, hp lots")
    page.get_by_label("Add 4: Ogre").check()
    add.click()
    expect(page.locator("#add [role=alert]")).to_contain_text("Mend number 2")
    expect(hatch).to_have_attribute("aria-invalid", "true")
    assert not store.log(1)
    hatch.fill("trapdoor, ac 13, hp 12")
    wait_for_a_redraw(page)  # The list keeps the changes.
    add.click()
    expect(page.locator(".card")).to_have_count(2)
    scene = store.scene(1)
    assert [(each.name, each.hidden) for each in scene.objects] == [
        ("oak door", False),
        ("trapdoor", True),
    ]
    assert ([each.name for each in scene.attackers], len(store.log(1))) == (["Ogre"], 1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", ["/scenes/1", "/?rules=5e"])
def test_a_marked_room_fits_passes_axe_and_stays_text(server, visit, path, scheme):
    markup = "<img src=x onerror=alert(1)>"
    more = "".join(f"\n\nThe {each} has AC 12 and 9 hit points." for each in ("urn", "vat", "cart"))
    page = visit(server.url + path, 390, color_scheme=scheme, reduced_motion="reduce")
    top_box(page).focus()
    page.keyboard.insert_text("Water drips. " * 300 + f"{markup}{more}\n\n{GUARDED_ROOM}")
    expect(page.locator(".marked")).to_contain_text(markup)
    page.locator(".marked").scroll_into_view_if_needed()
    expect(page.locator(".marked mark").first).to_be_in_viewport()
    assert page.locator(".room img").count() == 0
    assert fits(page)
    findings = Axe().run(page, context=".room").response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in findings] == []


@pytest.mark.parametrize(
    ("text", "rows", "ticked", "is_marked"),
    [
        ("Two bandits (AC 12, 11 hp each) doze against a cider press (AC 14, 35 hp).", 0, 0, True),
        ("The door has AC 15 and 9 hp. Animated armor (AC 18, 33 hp) stands here.", 2, 1, True),
        ("Animated armor (AC 18, 33 hp) stands here.", 1, 0, True),
        ("The goblin has AC 15 and 7 hit points.", 1, 0, True),
        ("Dust lies thick here.\n\nThe door has AC 15 and 9 hit points.", 0, 0, True),
        ("The door has AC 15 and 9 hit points.", 0, 0, False),
        ("3 stone idols (AC 17, 10 hp)", 0, 0, False),
        ("goblin, ac 15, hp 7", 0, 0, False),
    ],
)
def test_which_texts_get_the_rooms_view(server, text, rows, ticked, is_marked):
    query = {"rules": "5e", "box": "top", "typed": text}
    html = server.http.get("/parts/find", params=query).text
    assert html.count("data-found-text") == rows
    assert len(re.findall(r"data-found [^>]* checked>", html)) == ticked
    assert ('class="marked"' in html) == is_marked
    assert ('class="preview"' in html) == (not rows)


def test_a_box_for_one_object_offers_each_of_a_room(open_page, store):
    store.do(1, Add("rope", "Rope"))
    dialog = edit(open_page("/scenes/1"), "Rope")
    field = dialog.get_by_label("Object", exact=True)
    field.clear()
    paste(field, ROOM)
    expect(dialog.locator(".room button")).to_have_count(3)
    dialog.locator(".room button").last.click()
    expect(field).to_have_value("chest, ac 16, hp 25")


def test_a_preview_keeps_its_pastes_over_a_reload_and_in_its_link(open_page):
    page = open_page("/?rules=5e")
    attack = page.locator("[name=attack]").first
    top_box(page).focus()
    page.keyboard.insert_text(DOOR)  # As a phone's keyboard pastes.
    tab(page, "Preview", "Odds")
    paste(attack, CLAW)
    expect(page.locator(".result .verdict")).to_be_visible()

    def expect_both_pastes():
        expect(page.locator("#add .preview")).to_contain_text(DOOR_PHRASE, ignore_case=True)
        expect(page.locator("[data-kind=act] .preview")).to_contain_text("marked by the moon")
        expect(page.locator(".result")).to_contain_text("round")
        assert fits(page)

    page.reload()
    expect_both_pastes()
    page.goto(shared_link(page, "Preview"))
    expect_both_pastes()
    tab(page, "Preview", "Other ways")
    paste(page.locator("[name=route]"), "The gate has AC 12 and 30 hit points. It squ-\neaks.")
    expect(page.locator(".routes")).to_contain_text("squeaks")
    tab(page, "Preview", "Odds")
    page.get_by_text("Attack words").first.click()
    page.locator("[data-picker=advantage]").first.check()
    expect(page.locator("[data-kind=act] .preview")).to_have_count(0)
    assert all(each in attack.input_value() for each in ("2d6+4 slashing", "advantage"))


def test_a_cards_hit_takes_a_paste(open_page, store):
    store.do(1, Add("gate, ac 1, hp 500"))
    page = open_page("/scenes/1")
    paste(total_box(page), CLAW)
    page.keyboard.press("Enter")
    expect(page.locator(".card")).to_contain_text("2d6+4 slashing")


def test_the_api_takes_a_room_and_the_players_see_none_of_it(server):
    body = json.dumps({"text": "\u2019" * 19_000 + "\n\n" + ROOM, "only": [2]})
    headers = {"Content-Type": "application/json"}
    answer = server.http.post("/api/scenes/1/paste", content=body, headers=headers).json()
    assert [each["name"] for each in answer["objects"]] == ["marble statue"]
    edited = {"text": GUARDED_ROOM, "only": [3], "edits": {"3": "suit, ac 18, hp 30"}}
    answer = server.http.post("/api/scenes/1/paste", json=edited | {"attackers": True}).json()
    assert answer["summary"] == "Added suit. Ogre joins as an attacker."
    assert server.http.post("/api/scenes/1/add", json={"object": DOOR}).is_success
    for path in "/api/players", "/players":
        seen = server.http.get(path).text.lower()
        assert "door 1" in seen
        assert not any(word in seen for word in ("needle", "vault", "marble", "iron"))
