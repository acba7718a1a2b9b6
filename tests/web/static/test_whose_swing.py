"""A swing keeps its words, attacker and round, and a second device spoils none of them."""

import pytest
from playwright.sync_api import expect

from sunderkit.scenes import Add, Hit, NextRound, SetAttacker
from tests.web.playing import all_sent, card, more, press, shown_by, strike, tick

SUNDER = "Sunder weapon it has"


@pytest.fixture
def page(serve, visit, store):
    actions = (
        Add("cage door, durability 200", "Gate"),
        Add("cage door", "Crate"),
        SetAttacker("Bron", "+3", on="Gate"),
        SetAttacker("Mira", "+2", on="Gate"),
    )
    store.set_table(store.new("Night", "epic-path", actions=actions).id)
    return visit(f"{serve().url}/scenes/1")


@pytest.fixture
def swings(page, store):
    def by_and_round():
        all_sent(page)
        return [(entry.summary.split()[0], entry.round) for entry in store.log(1) if entry.blows]

    return by_and_round


def mistype(page):
    strike(page, "Gate", "4q")
    expect(card(page, "Gate").get_by_role("alert")).to_contain_text("4q")


def shows_round(page, number):
    expect(page.locator("#clock")).to_contain_text(f"Round {number}")


@pytest.mark.parametrize(("opened", "also"), [("Gate", "Crate"), ("Crate", "Gate")])
def test_one_shot_takes_a_cards_words(page, swings, store, opened, also):
    tick(page, "Gate", SUNDER)
    section = more(page, opened, "One shot at several")
    section.get_by_role("checkbox", name=also, exact=True).check()
    expect(section.locator(".chosen")).to_contain_text("sunder")
    section.get_by_label("Total or dice").fill("6")
    press(section, "Hit them")
    expect(page.get_by_role("dialog")).to_be_hidden()
    strike(page, "Gate", "20")
    assert len(swings()) == 2
    assert ["Sunder" in str(e.blows[0].strike.attack) for e in store.log(1, 2)] == [True, False]


@pytest.mark.parametrize("keys", [["End", "Backspace", "7"], ["End", "Backspace"]])
def test_a_corrected_hit_keeps_its_attacker_and_round(page, swings, keys):
    strike(page, "Gate", "41")
    mistype(page)
    press(page, "Next round")
    expect(card(page, "Gate")).to_contain_text("for round 1")
    card(page, "Gate").get_by_label("Total or dice").focus()
    for key in (*keys, "Enter"):
        page.keyboard.press(key)
    for total in ("42", "43"):
        strike(page, "Gate", total)
    assert swings() == [("Bron", 1), ("Mira", 1), ("Bron", 2), ("Mira", 2)]


@pytest.mark.parametrize("keys", [["4", "7"], ["Backspace", "4", "7"]])
def test_a_refused_hit_that_is_emptied_or_typed_over_holds_no_round(page, swings, keys):
    strike(page, "Gate", "41")
    mistype(page)
    press(page, "Next round")
    expect(card(page, "Gate")).to_contain_text("for round 1")
    card(page, "Gate").get_by_label("Total or dice").select_text()
    for key in keys:
        page.keyboard.press(key)
    expect(card(page, "Gate")).not_to_contain_text("for round 1")
    page.keyboard.press("Enter")
    assert swings() == [("Bron", 1), ("Bron", 2)]


def test_a_name_wins_over_a_refused_hits_attacker_whom_nobody_chose(page, swings):
    mistype(page)
    page.keyboard.press("End")
    page.keyboard.press("Backspace")
    page.keyboard.type("1 from Mira")
    page.keyboard.press("Enter")
    assert swings() == [("Mira", 1)]


def test_a_chosen_attacker_stays_when_a_refused_hit_is_typed_over(page, swings):
    card(page, "Gate").locator(".strike [name=by]").select_option(label="Mira")
    mistype(page)
    strike(page, "Gate", "41")
    assert swings() == [("Mira", 1)]


def test_a_hit_that_names_an_attacker_is_theirs_out_of_turn(page, swings):
    strike(page, "Gate", "Mira got a 41")
    assert swings() == [("Mira", 1)]


def test_a_refused_hit_that_is_given_up_holds_nothing(page, swings):
    strike(page, "Gate", "41")
    mistype(page)
    page.keyboard.press("Backspace")
    press(page, "Next round")
    strike(page, "Gate", "42")
    assert swings() == [("Bron", 1), ("Bron", 2)]


def test_the_next_total_replaces_a_typo_that_comes_back(page):
    mistype(page)
    page.keyboard.type("52")
    expect(card(page, "Gate").get_by_label("Total or dice")).to_have_value("52")


def test_a_hit_that_arrives_after_next_round_spends_no_new_swing(page, swings, store):
    page.route("**/api/**", lambda route: route.abort())
    strike(page, "Gate", "41")
    store.do(1, NextRound())
    shows_round(page, 2)
    expect(shown_by(card(page, "Gate"))).to_have_text("Bron")
    strike(page, "Gate", "42")
    page.unroute("**/api/**")
    assert swings() == [("Bron", 1), ("Bron", 2)]
    expect(shown_by(card(page, "Gate"))).to_have_text("Mira")


def test_a_hit_behind_an_unsent_next_round_is_the_new_rounds(page, swings):
    page.route("**/api/**", lambda route: route.abort())
    press(page, "Next round")
    strike(page, "Gate", "41")
    press(page, "Undo")
    press(page, "Undo")
    strike(page, "Gate", "42")
    press(page, "Next round")
    press(page, "Roll Bron")
    page.unroute("**/api/**")
    assert swings() == [("Bron", 1), ("Bron", 2)]


def test_next_up_is_whoever_was_next_in_the_round_of_the_press(page, swings, store):
    store.do(1, Hit("Gate", "10", by="Bron"))
    expect(shown_by(card(page, "Gate"))).to_have_text("Mira")
    page.route("**/api/**", lambda route: route.abort())
    more(page, "Crate")
    press(page, "Remove")
    page.keyboard.press("Escape")
    strike(page, "Gate", "41")
    store.do(1, NextRound())
    page.unroute("**/api/**")
    assert swings() == [("Bron", 1), ("Mira", 1)]


def test_an_attackers_dialog_sends_only_what_changed(page, store):
    def saved():
        press(page, "Save")
        expect(page.get_by_role("dialog")).to_be_hidden()
        bron = store.scene(1).attacker(3)
        return bron.name, bron.text, bron.on

    press(page, "Change Bron")
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill("Bronn")
    store.do(1, SetAttacker("Bron", "+40 sunder", on="Crate"))
    assert saved() == ("Bronn", "+40 sunder", 2)
    press(page, "Change Bronn")
    page.get_by_label("Working on").select_option(label="Nothing")
    store.do(1, SetAttacker("Bronn", new_name="Tak"))
    assert saved() == ("Tak", "+40 sunder", None)


def test_a_scene_deleted_elsewhere_is_not_said_to_be_shown(page, store):
    expect(page.locator("#table")).to_contain_text("Players see this scene")
    store.delete(1)
    expect(page.locator("#table")).to_contain_text("This scene has been deleted")
    expect(page.get_by_text("Players see this scene")).to_have_count(0)


def test_unlike_swings_are_ticked_off_one_at_a_time(page, swings, store):
    store.do(1, SetAttacker("Bron", "+30 sunder then +25 siege"))
    page.reload()
    strike(page, "Gate", "41")
    expect(card(page, "Gate")).to_contain_text("swing 1 of 2")
    press(card(page, "Gate"), "Roll Bron")
    strike(page, "Gate", "5")
    assert swings() == [("Bron", 1), ("Bron", 1), ("Mira", 1)]
    (rolled,) = store.log(1)[-2].blows
    assert rolled.strike.attack == "check 1d20+25, siege weapon"
