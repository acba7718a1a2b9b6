"""The first page in Chromium: hits, the history, scenes, and faults in one field."""

import re

import pytest
from playwright.sync_api import expect

from sunderkit.scenes import Add, Deadline, Hit, SetAttacker
from tests.web.playing import card, more, press

DOOR = "/?rules=alacrity&object=strong+wooden+door"


@pytest.fixture
def url(serve):
    return serve().url


def expect_left(page, points):
    expect(page.locator("#tally strong")).to_have_text(str(points))


def call_out(page, *totals):
    for total in totals:
        page.locator("#total").fill(total)
        page.keyboard.press("Enter")


def test_two_boxes_and_enter_reach_the_answer_in_a_remembered_game(url, visit):
    page = visit(url, 360)
    page.get_by_label("Game").select_option("pf2")
    page.goto(url)
    expect(page.locator("[name=object]")).to_be_focused()
    page.keyboard.type("statue\n14\n")
    expect(page.locator("#hits")).to_contain_text("14 - Hardness 7 = 7")
    expect_left(page, 21)
    for part in (".figures", ".bar", "#hits .latest"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_part_is_one_tap(url, visit):
    page = visit(f"{url}/?rules=pf1&object=iron+door", 390)
    page.get_by_role("group", name="Its parts").get_by_role("button", name="Hinges").click()
    expect(page.locator("[name=object]")).to_have_value("iron door's hinges")
    expect(page.locator(".figures")).to_contain_text("30")
    expect(page.locator(".parts button")).to_have_text(["Iron door", "Lock"])


def test_back_undoes_a_hit_and_keeps_the_rest_of_the_question(url, visit):
    page = visit(url + DOOR)
    call_out(page, "9", "10", "11")
    expect_left(page, 10)
    page.locator("[name=attack]").fill("2d10")
    page.go_back()
    expect_left(page, 16)
    expect(page.locator("[name=attack]")).to_have_value("2d10")
    expect(page.locator("#from-here")).to_contain_text("SI 16 of 25")
    page.go_forward()
    expect_left(page, 10)
    press(page, "Undo the hit")
    expect_left(page, 16)
    expect_left(visit(page.url), 16)


def test_dice_are_not_rolled_again_by_a_link(url, visit):
    page = visit(f"{url}{DOOR},+si+9000")
    call_out(page, "40d100")
    expect(page.locator("#hits")).to_contain_text("40d100")
    expect(visit(page.url).locator("#hits")).to_have_text(page.locator("#hits").text_content())


def test_hits_stay_with_a_corrected_object_and_leave_for_another(url, visit):
    page = visit(f"{url}/?rules=alacrity&object=wooden+door&hit=9")
    field = page.locator("[name=object]")
    page.locator("#total").press("ArrowUp")
    page.keyboard.type("reinforced wooden doro", delay=20)
    expect(page.locator("#hits")).to_be_hidden()
    field.fill("flibber")
    call_out(page, "15")
    expect(page.locator(".striking > .error")).to_contain_text("was not counted")
    field.fill("second wooden door, si 44")
    expect_left(page, 44)
    field.fill("reinforced wooden door")
    expect_left(page, 31)
    call_out(page, "0")
    page.wait_for_url("**hit=0**")
    field.fill("strong wooden door")
    expect_left(page, 25)
    page.go_back()
    expect(field).to_have_value("reinforced wooden door")
    expect_left(page, 31)


def test_back_returns_to_the_game_before(url, visit):
    page = visit(f"{url}{DOOR}&hit=9&attack=2d10")
    page.get_by_label("Game").select_option("pf1")
    expect_left(page, 20)
    page.go_back()
    expect(page.get_by_label("Game")).to_have_value("alacrity")
    expect_left(page, 21)
    expect(page.locator("#result")).to_contain_text("Soak 5")


@pytest.mark.parametrize("is_cut_off", [False, True])
def test_a_total_that_does_not_count_comes_back(url, visit, is_cut_off):
    page = visit(url + DOOR)
    expect_left(page, 25)
    page.context.set_offline(is_cut_off)
    call_out(page, total := "14" if is_cut_off else "14 slushing")
    expect(page.locator(".striking > .error")).to_contain_text("was not counted")
    expect(page.locator("#total")).to_have_value(total)
    page.context.set_offline(False)
    call_out(page, "14")
    expect_left(page, 16)
    assert page.url.count("hit=") == 1


def test_each_lost_total_stays_listed_until_it_is_entered_again(url, visit):
    page = visit(url + DOOR)
    expect_left(page, 25)
    page.context.set_offline(True)
    errors = page.locator(".striking > .error")
    for total in ("7", "8"):
        call_out(page, total)
        expect(errors).to_contain_text(f"“{total}”")
    page.context.set_offline(False)
    page.locator("#total").click()
    page.keyboard.type("8\n")
    expect_left(page, 22)
    expect(errors).to_have_text("“7” was not counted. No answer came: enter it again.")


def test_one_tap_starts_a_scene_with_the_tuned_and_damaged_object(url, visit, store):
    page = visit(f"{url}{DOOR}&hit=9&attack=2d10&within=4&chance=70")
    page.locator("[data-use]").click()
    expect(page.locator("[name=object]")).to_have_value(re.compile("si 20"))
    expect_left(page, 16)
    expect(page.locator("#onward [aria-disabled]")).to_have_count(0)
    press(page, "Start a scene with it")
    page.wait_for_url("**/scenes/1")
    page.go_back()
    press(page, "Add to Alacrity night")
    page.wait_for_url("**/scenes/1")
    assert [(e.target.points, e.remaining) for e in store.scene(1).objects] == [(20, 16)] * 2


def test_a_card_opens_as_it_stands_and_is_saved_back(url, visit, store):
    actions = [Add("strong wooden door", "Gate"), Hit("Gate", "14"), Deadline(2)]
    store.new("Keep", "alacrity", actions=[*actions, SetAttacker("Bron", "2d10", on="Gate")])
    page = visit(f"{url}/scenes/1", 360)
    chance = card(page, "Gate").locator(".chance strong").inner_text()
    more(page, "Gate").get_by_role("link", name="Plan it").click()
    expect_left(page, 16)
    expect(page.locator("#result .verdict")).to_contain_text(chance)
    call_out(page, "10")
    expect_left(page, 11)
    press(page, "Save to Gate")
    page.wait_for_url("**/scenes/1")
    assert [each.remaining for each in store.scene(1).objects] == [11]

    store.do(1, Hit("Gate", "9"))
    page.go_back()
    expect(page.locator("#tally")).to_contain_text("Gate now has SI 7 of 25 left")
    expect(page.get_by_role("button", name="Save to")).to_have_count(0)
    page.get_by_role("link", name="Open it as it stands").click()
    expect_left(page, 7)


@pytest.mark.parametrize("link", ["Stat cards", "Keep this object"])
def test_the_way_back_from_another_page_keeps_the_question(url, visit, link):
    page = visit(f"{url}{DOOR}&hit=9&attack=2d10&within=4")
    page.get_by_role("link", name=link).click()
    page.get_by_role("link", name="Back", exact=True).click()
    expect_left(page, 21)
    expect(page.locator("#result .verdict")).to_contain_text("within 4 rounds")


def test_a_fault_is_marked_and_costs_only_its_own_part(url, visit):
    page = visit(f"{url}{DOOR}&attack=2d10&stake=plot&route=rope&route=flibber&way=pi")
    expect(page.locator("#result .verdict")).to_contain_text("Roll it")
    expect(page.locator("#routes td:last-child")).to_have_text(["Roll", "Roll"])
    expect(page.locator("[aria-invalid]")).to_have_count(2)
    page.get_by_label("Time limit").fill("soon")
    expect(page.locator("#result")).to_contain_text("Mend the time limit")
    expect(page.get_by_label("Time limit")).to_have_attribute("aria-invalid", "true")
