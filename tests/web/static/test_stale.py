"""Figures for anything but what is now entered say so, and cannot be acted on."""

import re

import pytest
from playwright.sync_api import expect

import sunderkit
from sunderkit.scenes import Add
from tests.web.static.test_pickers import Slow, picker, text

PLAN = "/plan?rules=alacrity&object=strong+wooden+door&attack=4d10&within=3&chance=70&route=rope"
ACTIONS = "#onward a, [data-use]"


@pytest.fixture
def plan(serve, visit):
    page = visit(serve().url + PLAN, width=360)
    expect(page.locator(ACTIONS)).to_have_count(3)
    page.get_by_text("Change its figures").click()
    expect(page.locator(".finder .pickers")).not_to_have_attribute("aria-busy", "true")
    return page


def expect_barred(page):
    expect(page.locator(":is(#tally, #result, #routes, #tuning) > .stale")).to_have_count(4)
    expect(page.locator("#onward a[href]")).to_have_count(0)
    before = text(page).input_value()
    page.locator("[data-use]").dispatch_event("click")
    assert text(page).input_value() == before


@pytest.mark.parametrize("how", ["pick", "typing"])
def test_an_unanswered_change_is_plain_until_it_is_answered(plan, how):
    slow = Slow(plan, "**/parts/**")
    if how == "pick":
        picker(plan, "si").fill("77")
    else:
        text(plan).fill("strong wooden door, si 77")
    assert plan.locator("#onward a[href]").count() == 0
    expect(plan.locator(".finder .glance .stale")).to_be_in_viewport(ratio=1)
    expect_barred(plan)
    slow.answer_newest_first()
    expect(plan.get_by_role("link", name="Keep")).to_have_attribute("href", re.compile(r"si\+77"))
    expect(plan.locator(".stale")).to_have_count(0)


def test_a_refused_pick_bars_the_answer_until_it_is_cleared(plan):
    picker(plan, "si").fill("many")
    expect(plan.locator("#result .stale")).to_contain_text("refused")
    expect_barred(plan)
    picker(plan, "si").fill("")
    expect(plan.locator("#onward a[href]")).to_have_count(2)


def test_a_failed_request_leaves_nothing_to_act_on(plan):
    plan.context.set_offline(True)
    text(plan).fill("chain")
    expect(plan.locator("#result")).to_contain_text("No answer yet")
    expect(plan.locator("#tally")).to_contain_text("No answer yet")
    expect(plan.locator(".figures, .bar")).to_have_count(0)
    expect(plan.locator(f"{ACTIONS}, #routes table")).to_have_count(0)


def test_a_quick_answer_shows_no_warning(plan):
    plan.clock.install(time=0)
    plan.clock.pause_at(60)
    picker(plan, "si").fill("77")
    plan.clock.run_for(300)
    assert plan.locator(".stale").count() == 0
    expect(plan.get_by_role("link", name="Keep")).to_have_attribute("href", re.compile(r"si\+77"))
    plan.get_by_role("button", name="Another route").dispatch_event("click")
    plan.clock.run_for(1000)
    expect(plan.locator(".stale")).to_have_count(0)


@pytest.mark.parametrize("rules", sunderkit.RULES)
def test_a_kind_needs_a_name_first(serve, rules):
    http, asked = serve().http, {"rules": rules, "pick": "kind=door"}
    assert "name first" in http.get("/parts/find", params=asked).text
    assert "gate, door" in http.get("/parts/find", params=asked | {"typed": "zinc gate"}).text


def test_a_scenes_links_to_plan_carry_its_campaign(serve, store, coast):
    scene = store.new("Keep", coast).id
    store.do(scene, Add("rope"))
    http, thing = serve().http, store.scene(scene).objects[0].id
    for path in (f"/scenes/{scene}", f"/parts/scenes/{scene}/objects/{thing}"):
        assert "/?rules=Iron+Coast" in http.get(path).text
