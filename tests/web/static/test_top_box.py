"""The top box in Chromium: from a name to a preview, and from a preview into the scene."""

import re

import pytest
from playwright.sync_api import expect

from sunderkit.scenes import Add, Deadline, Hit, SetAttacker
from tests.web.playing import (
    all_sent,
    expect_left,
    listed,
    press,
    preview,
    stored_cards,
    strike,
    tab,
    top_box,
    total_box,
)

DOOR = "/?rules=alacrity&object=strong+wooden+door"


@pytest.fixture
def url(serve):
    return serve().url


@pytest.fixture
def door(url, visit):
    """A screen with no scene, and a door in its preview."""
    page = visit(url + DOOR)
    expect_left(preview(page), 25)
    return page


def call_out(page, *totals):
    total_box(page).focus()
    for total in totals:
        page.keyboard.type(f"{total}\n")


def test_a_part_is_one_tap(url, visit):
    page = visit(f"{url}/?rules=pf1&object=iron+door", 390)
    page.get_by_role("group", name="Its parts").get_by_role("button", name="Hinges").click()
    expect(top_box(page)).to_have_value("iron door's hinges")
    expect_left(preview(page), 30)
    expect(page.locator(".parts button")).to_have_text(["Iron door", "Lock"])


def test_undo_takes_back_a_hit_and_keeps_the_rest_of_the_question(door, visit, store):
    call_out(door, "9", "10", "11")
    expect_left(stored_cards(door), 10)
    tab(door, "Strong wooden door", "Odds").get_by_label("Attack", exact=True).fill("2d10")
    press(door, "Undo")
    expect_left(stored_cards(door), 16)
    expect(door.get_by_label("Attack", exact=True)).to_have_value("2d10")
    expect(door.locator(".from-here")).to_contain_text("SI 16 of 25")
    press(door, "Redo")
    expect_left(stored_cards(door), 10)
    expect_left(stored_cards(visit(door.url)), 10)
    assert [len(store.scenes()), len(store.scene(1).objects)] == [1, 1]


def test_a_total_for_a_name_with_no_figures_is_not_counted(door, store):
    total_box(door).press("ArrowUp")
    door.keyboard.type("flibber\n15\n")
    expect(door.locator("#uncounted")).to_contain_text("Not counted: “15”")
    top_box(door).fill("second wooden door, si 44")
    expect_left(preview(door), 44)
    assert not store.scenes()


def test_the_odds_fields_outlast_a_change_of_name(door):
    tab(door, "Preview", "Odds").get_by_label("Attack", exact=True).fill("2d10")
    expect(door.locator(".result")).to_contain_text("Soak 5")
    top_box(door).fill("flibber")
    expect(preview(door)).to_have_count(0)
    top_box(door).fill("rope")
    expect(door.locator(".result")).to_contain_text("Hempen rope")
    expect(door.get_by_label("Attack", exact=True)).to_have_value("2d10")


def test_a_total_that_is_refused_comes_back(door, store):
    call_out(door, "14 slushing")
    expect(stored_cards(door).get_by_role("alert")).to_contain_text("slushing")
    expect(total_box(door)).to_have_value("14 slushing")
    strike(door, "Strong wooden door", "14")
    expect_left(stored_cards(door), 16)
    assert sum(each.is_play for each in store.log(1)) == 1


def test_each_total_with_no_connection_stays_listed_and_then_counts_once(door, store):
    door.context.set_offline(True)
    call_out(door, "7", "8")
    for total in ("7", "8"):
        expect(listed(door, f"Hit {total}")).to_contain_text("Unsent")
    door.context.set_offline(False)
    all_sent(door)
    expect_left(stored_cards(door), 20)
    expect(listed(door)).to_have_count(0)
    assert sum(each.is_play for each in store.log(1)) == 2


def test_one_tap_starts_a_scene_with_the_tuned_and_damaged_object(url, visit, store):
    page = visit(f"{url}{DOOR}&hit=9&attack=2d10&within=4&chance=70")
    page.locator("[data-tuned]").click()
    expect(top_box(page)).to_have_value(re.compile("si 20"))
    expect_left(preview(page), 16)
    page.reload()
    expect_left(preview(page), 16)
    press(page, "Add")
    page.wait_for_url("**/scenes/1")
    expect_left(stored_cards(page), 16)
    all_sent(page)
    scene = store.scene(1)
    assert [(each.target.points, each.remaining) for each in scene.objects] == [(20, 16)]
    assert ([each.text for each in scene.attackers], scene.clock.rounds_left) == (["2d10"], 4)


def test_a_cards_odds_are_for_it_as_it_stands(url, visit, store):
    actions = [Add("strong wooden door", "Gate"), Hit("Gate", "14"), Deadline(2)]
    store.new("Keep", "alacrity", actions=[*actions, SetAttacker("Bron", "2d10", on="Gate")])
    page = visit(f"{url}/scenes/1", 360)
    gate = tab(page, "Gate", "Odds")
    expect(gate.locator(".result .verdict")).to_contain_text(
        gate.locator(".standing strong").inner_text()
    )
    strike(page, "Gate", "10")
    expect(gate.locator(".from-here")).to_contain_text("SI 11 of 25")
    store.do(1, Hit("Gate", "9"))
    expect(gate.locator(".from-here")).to_contain_text("SI 7 of 25")
    expect(gate.locator(".result .verdict")).to_contain_text(
        gate.locator(".standing strong").inner_text()
    )


def test_a_second_of_the_same_name_is_a_new_object(url, visit, store):
    store.new("Keep", "alacrity", actions=[Add("strong wooden door"), Hit(1, "14")])
    page = visit(f"{url}/scenes/1")
    top_box(page).fill("strong wooden door")
    expect(page.get_by_role("list", name="Already in the scene")).to_contain_text("16 of 25")
    strike(page, "Preview", "6")
    expect(stored_cards(page).locator(".points strong")).to_have_text(["24", "16"])
