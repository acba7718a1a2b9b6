"""A night's play on a phone: how little is typed and tapped, and that nothing moves or is lost."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from sunderkit.scenes import Add, Deadline, Hit, SetAttacker
from sunderkit.web.pages import screen
from tests.web.playing import (
    all_sent,
    card,
    edit,
    expect_left,
    open_card,
    press,
    preview,
    stored_cards,
    strike,
    tab,
    top_box,
    total_box,
)
from tests.web.static.test_pickers import Slow

HEIGHT, HEIGHT_ABOVE_KEYBOARD = 720, 400


@pytest.fixture
def phone(serve, visit):
    url = serve().url

    def open_page(path, height=HEIGHT):
        page = visit(url + path, 390, has_touch=True)
        page.set_viewport_size({"width": 390, "height": height})
        return page

    return open_page


@pytest.fixture
def fight(store):
    """Scene 1, with eight objects, five attackers and a deadline."""
    things = [Add("strong wooden door, si 90", f"Door {letter}") for letter in "ABCDEFGH"]
    people = [SetAttacker(name, "2d10") for name in ("Bron", "Mira", "Tak", "Ulf", "Wren")]
    store.new("Heist", "alacrity", actions=[*things, *people, Deadline(4, "Guards")])


def name_and_hit(page, name, total):
    top_box(page).focus()
    page.keyboard.type(f"{name}\n{total}\n")


def damage_by_name(store):
    return {each.name: each.damage for each in store.scene(1).objects}


def place_of_box(page, scope):
    return page.evaluate("scrollY"), total_box(scope).bounding_box()


def test_a_name_and_a_total_are_all_that_is_typed_in_a_remembered_game(phone):
    page = phone("/")
    page.get_by_label("Game").select_option("pf2")
    page.wait_for_url("**rules=pf2")
    page.goto(page.url.partition("?")[0])
    expect(top_box(page)).to_be_focused()
    page.keyboard.type("statue\n14\n")
    statue = stored_cards(page)
    expect(statue.locator(".latest")).to_contain_text("14 - Hardness 7 = 7")
    expect_left(statue, 21)
    for part in (".stats", ".bar", ".latest"):
        expect(statue.locator(part)).to_be_in_viewport(ratio=1)


def test_eight_objects_are_at_most_two_screens_tall(fight, phone):
    page = phone("/scenes/1")
    for name in ("Door C", "Door F"):
        strike(page, name, "14")
        expect_left(card(page, name), 81)
    expect(page.locator(".card > [open]")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * HEIGHT


@pytest.mark.parametrize("name", ["Door A", "Door G"])
def test_with_the_keyboard_up_the_bar_the_result_and_the_box_are_in_view(fight, phone, name):
    page = phone("/scenes/1")
    door = card(page, name)
    door.locator("summary").tap()
    page.set_viewport_size({"width": 390, "height": HEIGHT_ABOVE_KEYBOARD})
    page.keyboard.type("14\n")
    expect(door.locator(".latest")).to_contain_text("14 - Soak 5 = 9")
    for part in (".bar", ".latest", ".entry"):
        expect(door.locator(part)).to_be_in_viewport(ratio=1)
    head = page.locator("#head").bounding_box()
    assert door.locator(".bar").bounding_box()["y"] >= head["y"] + head["height"]


def test_another_object_is_one_tap_and_a_further_hit_is_digits_and_one_tap(fight, phone):
    page = phone("/scenes/1")
    door = card(page, "Door D")
    door.locator("summary").tap()
    expect(total_box(door)).to_have_attribute("inputmode", "numeric")
    for total, left in (("14", 81), ("15", 71)):
        page.keyboard.type(total)
        door.get_by_role("button", name="Hit for").tap()
        expect_left(door, left)


def test_a_door_a_statue_and_the_door_again_keeps_both(phone, store):
    page = phone("/?rules=5e")
    for name, total, count in (("door", 4, 1), ("statue", 5, 2), ("door", 3, 2)):
        name_and_hit(page, name, total)
        expect(top_box(page)).to_have_value("")
        expect(stored_cards(page)).to_have_count(count)
    all_sent(page)
    assert list(damage_by_name(store).values()) == [7, 5]


def test_a_longer_name_arrives_whole(phone, store):
    store.new("Hall", "5e", actions=[Add("wall"), Hit(1, "12")])
    page = phone("/scenes/1")
    top_box(page).press_sequentially("wall mirror")
    expect(preview(page).get_by_role("heading")).to_have_text("Wall mirror")
    press(page, "Add")
    expect(stored_cards(page)).to_have_count(2)
    assert list(damage_by_name(store).values()) == [12, 0]


def test_an_edit_keeps_the_damage(phone, store):
    store.new("Hall", "pf1", actions=[Add("stone wall", "Wall"), Hit("Wall", "20")])
    page, before = phone("/scenes/1"), store.scene(1).object("Wall")
    dialog = edit(page, "Wall")
    dialog.get_by_label("Object", exact=True).fill("stone wall, 2 ft thick")
    press(dialog, "Save")
    expect_left(card(page, "Wall"), 168)
    assert before.damage == store.scene(1).object("Wall").damage == 12


@pytest.mark.parametrize("height", [HEIGHT, HEIGHT_ABOVE_KEYBOARD])
@pytest.mark.parametrize("path", ["/?rules=alacrity", "/scenes/1"])
def test_no_hit_scrolls_the_page_or_moves_the_box(fight, phone, path, height):
    page = phone(path, height)
    top_box(page).focus()
    page.keyboard.type("marble statue, soak 5, si 50\n")
    expect(total_box(preview(page))).to_be_focused()
    expect(page.locator("#early")).to_be_hidden()
    before, statue = place_of_box(page, preview(page)), stored_cards(page).first
    for left in (41, 32):
        page.keyboard.type("14\n")
        expect_left(statue, left)
        expect(total_box(statue)).to_be_focused()
        assert place_of_box(page, statue) == before


def test_a_hit_cannot_land_on_a_half_typed_name(phone, store):
    page = phone("/?rules=pf1&object=iron+door")
    expect_left(preview(page), 60)
    slow = Slow(page)
    top_box(page).fill("iron port")
    strike(page, "Preview", "30")  # The card is still the door's.
    slow.wait_for("port")
    slow.answer_newest_first()
    expect(page.locator("#uncounted")).to_contain_text("Not counted: “30”")
    expect(page.locator("#add .matches button").first).to_be_focused()
    assert not store.scenes()


def test_a_typo_in_a_name_is_mended_by_a_button(phone):
    page = phone("/?rules=alacrity")
    top_box(page).fill("strong wooden doro")
    page.locator("#add").get_by_role("button", name="strong wooden door").first.tap()
    expect_left(preview(page), 25)


def test_a_typo_in_a_total_is_mended_by_a_button(fight, phone):
    page = phone("/scenes/1")
    door = card(page, "Door A")
    strike(page, "Door A", "14 slushing")
    door.get_by_role("alert").get_by_role("button", name="14 slashing").tap()
    expect(door.locator(".latest")).to_contain_text("14 slashing")
    expect_left(door, 81)


@pytest.fixture
def last_week(store, coast, monkeypatch):
    """Scene 1, in a campaign, which has lain idle."""
    store.new("Heist", coast, actions=[Add("rope", "Rope")])
    monkeypatch.setattr(screen, "_IDLE_AFTER", timedelta(seconds=-1))


def test_the_front_page_starts_a_new_scene_in_an_idle_ones_campaign(last_week, phone, store, coast):
    page = phone("/")
    expect(page.get_by_role("link", name="Go on with Heist")).to_be_visible()
    name_and_hit(page, "cell door", 14)
    page.wait_for_url("**/scenes/2")
    all_sent(page)
    assert (store.scene(2).campaign.name, store.scene(2).objects[0].damage) == (coast, 9)
    assert damage_by_name(store) == {"Rope": 0}


@pytest.mark.parametrize("choice", ["Go on with it", "Start a new scene"])
def test_an_idle_scene_asks_before_anything_is_added_to_it(last_week, phone, coast, choice):
    page = phone("/scenes/1")
    expect(top_box(page)).to_be_hidden()
    page.get_by_text(choice).tap()
    expect(top_box(page)).to_be_focused()
    if choice == "Go on with it":
        expect(card(page, "Rope")).to_be_visible()
    else:
        expect(page.get_by_label("Game")).to_have_value(coast)
        expect(stored_cards(page)).to_have_count(0)


def test_a_total_typed_at_a_correction_waits_on_the_card_that_is_chosen(phone, store):
    page = phone("/?rules=alacrity")
    top_box(page).fill("marbel statue")
    correction = page.get_by_role("button", name="marble statue")
    expect(correction).to_be_visible()
    page.keyboard.press("Enter")
    expect(correction).to_be_focused()
    page.keyboard.type("41\n")
    expect(total_box(preview(page))).to_have_value("41")
    assert not store.scenes()
    page.keyboard.press("Enter")
    all_sent(page)
    assert store.scene(1).objects[0].damage == 41 - 8


def test_another_device_does_not_change_whose_total_is_being_typed(phone, store, fight):
    page = phone("/scenes/1")
    total_box(card(page, "Door H")).fill("15")
    store.do(1, Hit("Door H", "11", by="Bron"))
    expect(card(page, "Door H").locator(".latest")).to_contain_text("Bron swings")
    press(card(page, "Door H"), "Hit for Bron")
    all_sent(page)
    assert store.log(1)[-1].summary.startswith("Bron swings")
    expect(card(page, "Door H").get_by_role("button", name="Hit for Mira")).to_be_visible()


def test_a_word_that_an_object_needs_is_one_tap(phone, store):
    store.new("Siege", "epic-path", actions=[Add("castle curtain wall", "Wall")])
    page = phone("/scenes/1")
    card(page, "Wall").get_by_role("checkbox", name="sunder", exact=True).check()
    strike(page, "Wall", "80")
    all_sent(page)
    assert store.scene(1).objects[0].damage > 0


def test_a_new_attacker_starts_on_the_open_card(phone, store, fight):
    page = phone("/scenes/1")
    open_card(page, "Door C")
    press(page, "Menu")
    press(page, "Add an attacker")
    expect(page.get_by_label("Working on").locator(":checked")).to_have_text("Door C")


def test_keeping_the_odds_attackers_leaves_the_cursor_in_the_box(phone, store):
    store.new("Heist", "alacrity", actions=[Add("marble statue", "Statue")])
    page = phone("/scenes/1")
    tab(page, "Statue", "Odds").get_by_label("Attack", exact=True).fill("4d10 maul")
    press(page, "Use this attacker in the scene")
    expect(card(page, "Statue").get_by_role("button", name="Hit for Attacker 1")).to_be_visible()
    expect(total_box(card(page, "Statue"))).to_be_focused()


def test_a_corrected_name_goes_to_the_scenes_own_object(phone, store):
    store.new("Heist", "alacrity", actions=[Add("statue", damage=9)])
    page = phone("/scenes/1")
    top_box(page).fill("stautue")
    correction = page.get_by_role("button", name="statue", exact=True)
    expect(correction).to_be_visible()
    page.keyboard.press("Enter")
    expect(correction).to_be_focused()
    page.keyboard.type("17\n")
    expect(total_box(card(page, "Statue"))).to_have_value("17")
    expect(preview(page)).to_have_count(0)


def test_the_next_shot_is_at_the_top_of_a_siege_and_says_whom_it_passes_over(phone, store):
    ram = SetAttacker("Ram", "+45 siege, every 30min", "Wall")
    store.new("Siege", "epic-path", actions=[Add("castle curtain wall", "Wall"), ram])
    page = phone("/scenes/1")
    press(page, "Next shot")
    expect(page.locator("#toast")).to_contain_text("Due: Ram")
    expect(page.locator("#clock")).to_contain_text("Day 1")
    page.locator("#next").press("Enter")
    expect(page.locator("#toast")).to_contain_text("Passed over, with no act recorded: Ram")


def test_a_card_is_headed_with_the_words_that_were_typed(phone, store):
    store.new("Heist", "5e", actions=[Add("iron door, hp 120"), Add("stone door")])
    page = phone("/scenes/1")
    expect(page.locator(".cards h2")).to_have_text(["Stone door 2", "Iron door"])
