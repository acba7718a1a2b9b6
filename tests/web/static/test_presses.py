"""The queue of presses, and whose hit it is, in real Chromium."""

import httpx
import pytest
from playwright.sync_api import expect

from sunderkit import limits
from sunderkit.scenes import Add, Hit, NextRound, SetAttacker
from sunderkit.web.server import listening as server
from tests.web.playing import (
    all_sent,
    card,
    choose,
    listed,
    more,
    open_card,
    press,
    shown_by,
    strike,
    tick,
    total_box,
)

API = "**/api/**"
SUNDER = "Sunder weapon it has"


@pytest.fixture
def page(serve, visit, store):
    """A gate with Bron and Mira on it, and a crate."""
    store.new("Night", "epic-path")
    for action in (
        Add("huge cage door", "Gate"),
        Add("cage door", "Crate"),
        SetAttacker("Bron", "+3", on="Gate"),
        SetAttacker("Mira", "+2", on="Gate"),
    ):
        store.do(1, action)
    return visit(f"{serve().url}/scenes/1")


@pytest.fixture
def played(page, store):
    """Once all is sent: the first word of each entry since the scene was set up."""

    def first_words(on=page):
        all_sent(on)
        return [entry.summary.split()[0] for entry in store.log(1)[4:]]

    return first_words


def cut_off(page):
    page.context.route(API, lambda route: route.abort())


def reconnect(page):
    page.context.unroute(API)


def lose_the_answer(page):
    page.route(API, lambda route: (route.fetch(), route.abort()), times=1)


def test_a_double_tap_counts_once_but_quick_undos_all_count(page, played):
    open_card(page, "Gate")
    for name in ("Roll for Bron", "Next round", "Roll for Bron"):
        page.get_by_role("button", name=name).dblclick(delay=60)
    assert played() == ["Bron", "Round", "Bron"]
    page.get_by_role("button", name="Undo").dblclick()
    assert played() == ["Bron"]


@pytest.mark.parametrize("status", [401, 502, 503])
def test_a_press_is_sent_again_by_itself(page, played, status):
    page.route(API, lambda route: route.fulfill(status=status, json={"detail": "Wait."}), times=2)
    strike(page, "Gate", "10")
    expect(listed(page, "Unsent")).to_contain_text("Wait.")
    assert played() == ["Bron"]


def test_a_sample_whose_answer_was_lost_is_made_once(serve, visit, store):
    page = visit(f"{serve().url}/scenes")
    lose_the_answer(page)
    press(card(page, "Epic Path"), "Sample scene")
    page.wait_for_url("**/scenes/1")
    assert len(store.scenes()) == 1


def test_presses_outlive_their_tab_and_two_others_send_them_once(page, played):
    cut_off(page)
    for total in ("10", "10", "10"):
        strike(page, "Gate", total)
    expect(card(page, "Gate")).to_contain_text("3 unsent")
    tabs = [page.context.new_page(), page.context.new_page()]
    tabs[0].goto(page.url)
    tabs[1].goto(page.url.removesuffix("/1"))
    page.close()
    expect(listed(tabs[1], "Night · Gate")).to_have_count(3)
    press(tabs[0], "Undo")
    reconnect(page)
    assert played(tabs[0]) == ["Bron", "Mira"]


def test_a_press_from_another_day_is_not_sent(page, played):
    cut_off(page)
    strike(page, "Gate", "10")
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 86_400)
    reconnect(page)
    expect(listed(page, "Not done").or_(page.get_by_role("alert"))).to_contain_text(["12 hours"])
    assert played() == []


def test_a_cancelled_press_never_lands(page, played):
    stalled = []
    page.route("**/turn", lambda route: stalled.append(route), times=1)
    for total in ("10", "20", "30"):
        strike(page, "Gate", total)
    press(page, "Cancel: Gate: Hit 30, by Bron")
    press(page, "Cancel: Gate: Hit 10, by Bron")
    assert played() == ["Mira"]
    late = stalled[0].request
    stalled[0].abort()
    sent = {"headers": late.headers, "content": late.post_data, "trust_env": False}
    assert httpx.post(late.url, **sent).status_code == 409
    expect(listed(page)).to_have_count(0)


def test_a_cancel_that_comes_too_late_says_so(page, played):
    stalled = []
    page.route("**/turn", lambda route: stalled.append((route, route.fetch())))
    strike(page, "Gate", "10")
    expect(card(page, "Gate")).to_contain_text("Bron swings")
    press(page, "Cancel: Gate: Hit 10, by Bron")
    expect(listed(page)).to_contain_text("Too late to cancel")
    stalled[0][0].abort()
    assert played() == ["Bron"]


def test_a_refusal_outlives_a_reload_and_takes_its_undo_with_it(page, played):
    strike(page, "Gate", "10")
    assert played() == ["Bron"]
    cut_off(page)
    tick(page, "Gate", SUNDER)
    strike(page, "Gate", "4l")
    press(page, "Undo")
    strike(page, "Crate", "20")
    reconnect(page)
    assert played() == ["Bron", "Crate"]
    page.reload()
    expect(listed(page, "Not done")).to_contain_text(
        ["It was meant for", "Hit 4l, sunder, by Mira"]
    )
    press(page, "Mend: Gate: Hit 4l, sunder, by Mira")
    expect(total_box(card(page, "Gate"))).to_have_value("4l")
    expect(card(page, "Gate").get_by_label(SUNDER)).to_be_checked()
    strike(page, "Gate", "41")
    press(page, "Dismiss: Undo")
    assert played() == ["Bron", "Crate", "Mira"]
    page.reload()
    expect(listed(page)).to_have_count(0)


def test_a_refusal_keeps_its_reason_when_a_later_answer_is_lost(page):
    page.route("**/cancel", lambda route: (route.fetch(), route.abort()), times=1)
    strike(page, "Gate", "47 sundre")
    expect(card(page, "Gate").get_by_role("alert")).to_contain_text('"sunder"')


def test_an_undo_behind_a_hit_that_changed_nothing_undoes_nothing(page, played):
    cut_off(page)
    for total in ("99 sunder", "10"):
        strike(page, "Crate", total)
    press(page, "Undo")
    reconnect(page)
    assert played() == ["Crate"]
    expect(listed(page)).to_contain_text("It was meant for “Crate: Hit 10”")


def test_nor_does_one_behind_such_a_hit_that_was_cancelled_too_late(page, played):
    stalled = []
    page.route("**/parts/board?*", lambda route: route.fulfill(status=204))
    strike(page, "Crate", "99 sunder")
    assert played() == ["Crate"]
    page.route("**/turn", lambda route: stalled.append((route, route.fetch())), times=1)
    strike(page, "Crate", "10")
    press(page, "Undo")
    press(page, "Cancel: Crate: Hit 10")
    assert played() == ["Crate"]
    stalled[0][0].abort()


def test_what_was_typed_in_a_dialog_outlives_a_reload(page):
    press(open_card(page, "Gate"), "Edit Gate")
    section = page.get_by_role("dialog")
    section.get_by_label("Name for the players").fill("Crate")
    section.get_by_label("Notes").fill("Rusty")
    cut_off(page)
    press(section, "Save")
    expect(listed(page.get_by_role("dialog"), "Unsent")).to_be_visible()
    page.reload()
    reconnect(page)
    press(listed(page), listed(page).get_by_text("Mend").get_attribute("aria-label"))
    expect(section.get_by_label("Notes")).to_have_value("Rusty")
    expect(section.get_by_role("alert")).to_contain_text('"Crate"')


def test_a_stale_page_cannot_undo_or_skip_a_round(page, played, store):
    page.route("**/parts/board?*", lambda route: route.fulfill(status=204))
    store.do(1, NextRound())
    press(page, "Undo")
    press(page, "Next round")
    expect(listed(page, "has changed")).to_contain_text(["Next round", "Undo"])
    assert played() == ["Round"]


def test_set_does_not_overwrite_an_unseen_hit_until_it_is_pressed_again(page, played, store):
    section = more(page, "Crate", "Correct or repair")
    store.do(1, Hit("Crate", "40 sunder"))
    section.get_by_label("Durability left").fill("2")
    press(section, "Set")
    expect(section.get_by_role("alert")).to_contain_text("has changed")
    assert played() == ["Crate"]
    press(section, "Set")
    expect(card(page, "Crate")).to_contain_text("2 of 8", use_inner_text=True)


@pytest.mark.parametrize("is_cut_off", [False, True])
def test_the_hit_is_by_whoever_is_shown_as_next(page, played, is_cut_off):
    by, total = shown_by(card(page, "Gate")), total_box(card(page, "Gate"))
    strike(page, "Gate", "11")
    assert played() == ["Bron"]
    expect(card(page, "Gate")).to_contain_text("Bron swings")
    if is_cut_off:
        cut_off(page)
    for move, next_up in (
        ("Undo", "Bron"),
        ("41", "Mira"),
        ("30", "Bron"),
        ("Next round", "Bron"),
        ("Roll for Bron", "Mira"),
        ("40", "Bron"),
        ("Undo", "Mira"),
        ("Undo", "Bron"),
        ("Redo", "Mira"),
        ("12", "Bron"),
    ):
        total.fill("4")
        total.fill("")
        if move.isdecimal():
            strike(page, "Gate", move)
        else:
            press(page, move)
        expect(by).to_have_text(next_up)
    reconnect(page)
    assert played() == ["Bron", "Mira", "Round", "Bron", "Mira"]


def test_when_the_page_cannot_tell_who_is_next_the_server_does(page, played, store):
    store.do(1, Hit("Gate", "10", by="Bron"))
    store.undo(1)
    page.reload()
    cut_off(page)
    press(page, "Redo")
    expect(shown_by(card(page, "Gate"))).to_have_text("Next up")
    strike(page, "Gate", "20")
    reconnect(page)
    assert played() == ["Bron", "Mira"]


def test_a_pick_holds_for_one_hit(page, played, store):
    choose(page, "Gate", "Mira")
    store.do(1, NextRound())
    expect(page.locator("#clock")).to_contain_text("Round 2")
    for total in ("10", "20"):
        strike(page, "Gate", total)
    assert played() == ["Round", "Mira", "Bron"]


def test_ticked_words_go_to_the_very_next_swing(page, played, store):
    tick(page, "Gate", SUNDER)
    press(page, "Roll for Bron")
    strike(page, "Gate", "20")
    assert played() == ["Bron", "Mira"]
    assert ["Sunder" in str(e.blows[0].strike.attack) for e in store.log(1, 2)] == [True, False]


def test_one_shot_is_one_swing_by_whoever_is_next(page, played, store):
    store.do(1, SetAttacker("Mira", "3x +2"))
    press(page, "Roll for Bron")
    section = more(page, "Gate", "One shot at several")
    section.get_by_label("Crate").check()
    press(section, "Hit them")
    assert played() == ["Mira", "Bron", "Mira"]
    assert [blow.name for blow in store.log(1)[-1].blows] == ["Gate", "Crate"]


def test_over_plain_http_a_press_waits_for_the_new_link(
    jailbreak, serve, visit, store, monkeypatch
):
    monkeypatch.setattr(server, "_machine_names", lambda: {"table.test"})
    first = serve(lan=True)
    page = visit(first.server.gm_link("table.test"))
    assert not page.evaluate("isSecureContext")
    page.wait_for_url("**/scenes/1")
    first.stop()
    strike(page, "Cell door", "41")
    second = serve(first.server.port, lan=True)
    expect(listed(page, "Unsent")).to_contain_text("GM's link")
    page.goto(second.server.gm_link("table.test"))
    all_sent(page)
    page.go_back()
    expect(card(page, "Cell door")).to_contain_text("41 against")
    assert sum(entry.is_play for entry in store.log(1)) == 1


def test_a_file_past_the_limit_is_refused_and_holds_nothing_up(page, played, tmp_path):
    (tmp_path / "big.csv").write_bytes(b"x" * 2 * limits.SHEET_BYTES)
    page.get_by_text("Sheets, cards and export").click()
    page.get_by_label("Prep sheet").set_input_files(tmp_path / "big.csv")
    press(page, "Import")
    expect(page.locator("#files").get_by_role("alert")).to_contain_text("MB")
    press(page, "Roll for Bron")
    assert played() == ["Bron"]
