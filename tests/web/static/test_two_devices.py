"""Presses that wait while another device plays on, in real Chromium."""

import pytest
from playwright.sync_api import expect

from sunderkit.scenes import Add, Hide, NextRound, Reveal, SetAttacker
from tests.web.playing import (
    all_sent,
    listed,
    open_card,
    press,
    strike,
    tab,
    top_box,
    total_box,
)


@pytest.fixture
def page(serve, visit, store):
    store.new("Night", "epic-path", actions=[Add("huge cage door", "Gate")])
    return visit(f"{serve().url}/scenes/1")


def device_of(page):
    return page.evaluate("import('/static/presses/device.js').then((it) => it.deviceName())")


def test_an_old_show_is_refused_and_a_new_one_is_not(page, store):
    page.context.set_offline(True)
    press(page, "Show to players")
    store.set_table(1)
    store.set_table(None)
    page.context.set_offline(False)
    expect(listed(page, "Not done")).to_contain_text("What the players see has changed")
    assert store.table() is None
    expect(page.locator("#board")).to_have_attribute("data-table-revision", "2")
    page.wait_for_timeout(400)  # Or it would be a double tap.
    press(page, "Show to players")
    expect(page.locator("#seen")).to_contain_text("Players see this scene")


def test_an_old_reveal_is_refused_and_its_button_is_brought_up_to_date(page, store):
    store.do(1, Hide("Gate"))
    button = tab(page, "Gate", "More").get_by_role("button", name="Reveal to players", exact=True)
    expect(button).to_be_visible()
    page.context.set_offline(True)
    button.click()
    store.do(1, Reveal("Gate"))
    revision = store.do(1, Hide("Gate")).scene.revision
    page.context.set_offline(False)
    expect(listed(page, "Not done")).to_contain_text("has changed")
    assert store.scene(1).object("Gate").hidden
    expect(button).to_have_attribute("data-post", f"/api/scenes/1/reveal?since={revision}")


def test_an_offline_undo_takes_back_its_own_hit(page, store):
    page.context.set_offline(True)
    strike(page, "Gate", "74")
    press(page, "Undo")
    strike(page, "Gate", "47")
    store.do(1, Add("rope"))
    page.context.set_offline(False)
    all_sent(page)
    assert [str(b.strike.attack) for each in store.log(1) for b in each.blows] == ["check total 47"]
    assert len(store.scene(1).objects) == 2
    expect(listed(page)).to_have_count(0)


@pytest.mark.parametrize("leaves_the_box", [True, False])
def test_an_erased_check_does_not_hold_the_next_in_its_round(page, store, leaves_the_box):
    store.do(1, SetAttacker("Mira", "pick +9", on="Gate"))
    page.reload()
    form = open_card(page, "Gate").locator(".act")
    box = total_box(form)
    box.fill("blorp")
    box.press("Enter")
    expect(form.get_by_role("alert")).not_to_be_empty()
    box.fill("")
    if leaves_the_box:
        box.blur()
    for _ in range(2):
        store.do(1, NextRound())
    expect(page.locator("#clock")).to_contain_text("Round 3")
    box.fill("pick 2, dc 30")
    box.press("Enter")
    all_sent(page)
    assert [(entry.round, entry.is_play) for entry in store.log(1, 1)] == [(3, True)]


def test_a_hung_press_is_sent_again_once_any_request_gets_through(page):
    hung = []
    page.route("**/api/**", lambda route: hung.append(route))
    page.route("**/parts/**", lambda route: hung.append(route))
    # Long enough for the first wait to end, and a wait of 16 seconds to begin.
    strike(page, "Gate", "47")
    page.wait_for_timeout(9000)
    page.route("**/*", lambda route: route.continue_())
    expect(listed(page)).to_have_count(0, timeout=7000)
    for route in hung:
        route.abort()


def test_presses_that_end_after_a_reload_are_reported(page):
    page.route("**/api/**", lambda route: route.abort())
    for total in ("999 sunder", "10"):
        strike(page, "Gate", total)
    page.reload()
    page.unroute("**/api/**")
    expect(page.locator("#toast")).to_contain_text("Sent: Gate")
    expect(listed(page, "Not done")).to_contain_text("nothing changes")


def test_a_refused_add_offers_mend_and_sends_hidden_only_if_ticked(page):
    top_box(page).fill("rope")
    page.get_by_text("Name, copies, notes and hiding").click()
    name = page.get_by_label("Name for the players")
    name.fill("Gate")
    with page.expect_request("**/add") as sent:
        press(page, "Add")
    assert sent.value.post_data_json == {"object": "rope", "name": "Gate"}
    all_sent(page)
    page.reload()
    top_box(page).fill("")
    press(page, "Mend: Add rope")
    expect(top_box(page)).to_have_value("rope")
    expect(name).to_have_value("Gate")
    expect(name).to_be_visible()
    page.locator("#add").get_by_label("Hidden").check()
    with page.expect_request("**/add") as sent:
        press(page, "Add")
    assert sent.value.post_data_json["hidden"] is True


def test_a_reloaded_tab_is_the_same_device_and_a_duplicate_is_another(page):
    first = device_of(page)
    page.reload()
    with page.expect_popup() as opened:  # Like a duplicate, it gets a copy of sessionStorage.
        page.evaluate("void window.open(location.href)")
    opened.value.wait_for_load_state()
    assert device_of(page) == first != device_of(opened.value)


def test_two_devices_that_tick_a_rulings_boxes_both_have_their_way(serve, visit, store):
    store.campaigns.new("Home", "alacrity")
    url = f"{serve().url}/campaigns/1"
    for option, page in {"acid": visit(url), "force": visit(url)}.items():
        page.locator("#ruling-skips-soak").get_by_label(option, exact=True).click()
        all_sent(page)
    assert store.campaigns.campaign(1).rulings == {"skips-soak": ("acid", "force")}
