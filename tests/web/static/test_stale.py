"""Figures for anything but what is now entered say so, and cannot be acted on."""

import pytest
from playwright.sync_api import expect

import sunderkit
from sunderkit.scenes import Add
from tests.web.playing import expect_left, preview, shared_link, top_box
from tests.web.static.test_pickers import Slow, picker

LINK = "/?rules=alacrity&object=strong+wooden+door&attack=4d10&within=3&chance=70&route=rope"
# The buttons that would act on the figures that are shown.
ACTIONS = "#preview :is([data-tuned], [data-options])"
ENABLED_ACTIONS = f"{ACTIONS}:not([aria-disabled=true])"


@pytest.fixture
def page(serve, visit):
    page = visit(serve().url + LINK, width=360)
    expect(page.locator(ENABLED_ACTIONS)).to_have_count(4)
    page.get_by_text("Change its figures").click()
    expect(page.locator(".pickers[aria-busy=true]")).to_have_count(0)
    return page


def expect_barred(page):
    expect(page.locator(":is(#preview, .result, .routes, .tuning) > .stale")).to_have_count(4)
    expect(page.locator(ENABLED_ACTIONS)).to_have_count(0)
    before = top_box(page).input_value()
    page.locator("[data-tuned]").dispatch_event("click")
    assert top_box(page).input_value() == before


@pytest.mark.parametrize("how", ["pick", "typing"])
def test_an_unanswered_change_is_plain_until_it_is_answered(page, how):
    slow = Slow(page, "**/parts/**")
    if how == "pick":
        picker(page, "si").fill("77")
    else:
        top_box(page).fill("strong wooden door, si 77")
    assert page.locator(ENABLED_ACTIONS).count() == 0
    beside = "#add .glance .stale" if how == "pick" else "#preview > .stale"
    expect(page.locator(beside)).to_be_in_viewport(ratio=1)
    expect_barred(page)
    slow.answer_newest_first()
    expect_left(preview(page), 77)
    expect(page.locator(".stale")).to_have_count(0)
    assert "si+77" in shared_link(page, "Preview")


def test_a_refused_pick_bars_the_answer_until_it_is_cleared(page):
    picker(page, "si").fill("many")
    expect(page.locator(".result .stale")).to_contain_text("refused")
    expect_barred(page)
    picker(page, "si").fill("")
    expect(page.locator(ENABLED_ACTIONS)).to_have_count(4)


def test_a_failed_request_leaves_nothing_to_act_on(page):
    page.context.set_offline(True)
    top_box(page).fill("chain")
    expect(page.locator("#preview")).to_contain_text("No answer yet")
    expect(page.locator(f".figures, .bar, .routes table, {ACTIONS}")).to_have_count(0)
    page.context.set_offline(False)
    expect(page.locator(".result")).to_contain_text("chain", ignore_case=True)


def test_odds_that_do_not_come_leave_nothing_to_act_on(page):
    page.context.set_offline(True)
    page.get_by_label("Time limit").fill("5")
    expect(page.locator(".result")).to_contain_text("No answer yet")
    expect(page.locator("[data-tuned], .routes table, .verdict")).to_have_count(0)


def test_a_quick_answer_shows_no_warning(page):
    page.clock.install(time=0)
    page.clock.pause_at(60)
    picker(page, "si").fill("77")
    page.clock.run_for(300)
    expect_left(preview(page), 77)
    page.clock.run_for(300)
    assert page.locator(".stale").count() == 0
    expect(page.locator(".result")).to_contain_text("SI 77")
    page.get_by_label("Another object").dispatch_event("input")  # An empty box changes nothing.
    page.clock.run_for(1000)
    expect(page.locator(".stale")).to_have_count(0)


@pytest.mark.parametrize("rules", sunderkit.RULES)
def test_a_kind_needs_a_name_first(serve, rules):
    http, asked = serve().http, {"rules": rules, "pick": "kind=door"}
    assert "name first" in http.get("/parts/find", params=asked).text
    assert "gate, door" in http.get("/parts/find", params=asked | {"typed": "zinc gate"}).text


def test_a_scenes_links_carry_its_campaign(serve, store, coast):
    scene = store.new("Keep", coast).id
    store.do(scene, Add("rope"))
    http, thing = serve().http, store.scene(scene).objects[0].id
    for path in (f"/scenes/{scene}", f"/parts/objects/{thing}/share?scene={scene}"):
        assert "/?rules=Iron+Coast" in http.get(path).text
