"""Links that hold a question, in Chromium. They open as a preview and store nothing."""

import pytest
from playwright.sync_api import expect

from sunderkit.scenes import Add, Deadline, Hit, SetAttacker
from tests.web.playing import (
    expect_left,
    more,
    preview,
    shared_link,
    stored_cards,
    strike,
    tab,
    top_box,
)

DOOR = "rules=alacrity&object=strong+wooden+door"


@pytest.fixture
def url(serve):
    return serve().url


@pytest.mark.parametrize("start", ["/?", "/plan?", "/#", "/plan#"])
def test_a_link_opens_its_answer_and_stores_nothing(url, visit, store, start):
    page = visit(f"{url}{start}{DOOR}&hit=9&attack=2d10&within=4")
    expect_left(preview(page), 21)
    expect(page.locator(".result .verdict")).to_contain_text("within 4 rounds")
    assert not store.scenes()


def test_a_second_link_in_the_same_tab_opens_its_own_answer(url, visit):
    page = visit(f"{url}/#{DOOR}&hit=9")
    expect_left(preview(page), 21)
    page.goto(f"{url}/#{DOOR},+si+70&hit=9")
    expect_left(preview(page), 66)


def test_dice_are_not_rolled_again_by_a_link(url, visit, store):
    page = visit(f"{url}/?{DOOR},+si+9000&hit=40d100+%2348")
    expect(page.locator(".latest")).to_contain_text("40d100")
    left = int(page.locator(".points strong").inner_text().replace(",", ""))
    expect(visit(page.url).locator(".latest")).to_have_text(page.locator(".latest").text_content())
    strike(page, "Preview", "6")
    expect_left(stored_cards(page), f"{left - 1:,}")


def test_a_links_hits_stay_with_changed_figures_and_leave_for_another_name(url, visit):
    page = visit(f"{url}/?{DOOR}&hit=9")
    expect_left(preview(page), 21)
    page.get_by_text("Change its figures").click()
    page.locator("[data-picker=si]").fill("44")
    expect_left(preview(page), 40)
    top_box(page).fill("reinforced wooden door")
    expect_left(preview(page), 35)


def test_back_returns_to_the_game_before(url, visit):
    page = visit(f"{url}/?{DOOR}&hit=9&attack=2d10")
    expect_left(preview(page), 21)
    page.get_by_label("Game").select_option("pf1")
    expect_left(preview(page), 20)
    top_box(page).fill("iron door")
    expect_left(preview(page), 60)
    page.go_back()
    expect(page.get_by_label("Game")).to_have_value("alacrity")
    expect_left(preview(page), 21)
    expect(page.locator(".result")).to_contain_text("Soak 5")


def test_the_way_back_from_a_stat_card_keeps_the_question(url, visit):
    page = visit(f"{url}/?{DOOR}&hit=9&attack=2d10&within=4")
    expect(page.locator(".result .verdict")).to_be_visible()
    more(page, "Preview", "Share").get_by_role("link", name="Stat card").click()
    page.get_by_role("link", name="Back", exact=True).click()
    expect_left(preview(page), 21)
    expect(page.locator(".result .verdict")).to_contain_text("within 4 rounds")


def test_a_fault_is_marked_and_costs_only_its_own_part(url, visit):
    page = visit(f"{url}/?{DOOR}&attack=2d10&stake=plot&route=rope&route=flibber&way=pi")
    expect(page.locator(".result .verdict")).to_contain_text("Roll it")
    expect(page.locator(".routes td:last-child")).to_have_text(["Roll", "Roll"])
    expect(page.locator("[aria-invalid]")).to_have_count(2)
    tab(page, "Preview", "Odds").get_by_label("Time limit").fill("soon")
    expect(page.locator(".result")).to_contain_text("Mend the time limit")
    expect(page.get_by_label("Time limit")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Time limit").fill("4")
    expect(page.locator("[aria-invalid]")).to_have_count(2)


def test_share_gives_a_link_that_opens_the_same_answer(url, visit, store):
    actions = [Add("strong wooden door", "Gate"), Hit("Gate", "14"), Deadline(2)]
    store.new("Keep", "alacrity", actions=[*actions, SetAttacker("Bron", "2d10", on="Gate")])
    page, before = visit(f"{url}/scenes/1", 390), store.scene(1)
    verdict = tab(page, "Gate", "Odds").locator(".result .verdict").inner_text()
    other = visit(shared_link(page, "Gate"), 390)
    expect_left(preview(other), 16)
    expect(other.locator(".result .verdict")).to_have_text(verdict)
    assert (len(store.scenes()), store.scene(1)) == (1, before)
