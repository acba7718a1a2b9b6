"""A swing keeps its words, attacker and round, and a second device spoils none of them."""

import re

import pytest
from playwright.sync_api import expect

from sunderkit.scenes import Add, Hit, NextRound, NextShot, SetAttacker
from tests.web.playing import (
    all_sent,
    card,
    choose,
    more,
    open_card,
    press,
    shown_by,
    strike,
    tab,
    tick,
    total_box,
)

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
    expect(card(page, "Gate")).to_contain_text("for an earlier round")
    total_box(card(page, "Gate")).focus()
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
    expect(card(page, "Gate")).to_contain_text("for an earlier round")
    total_box(card(page, "Gate")).select_text()
    for key in keys:
        page.keyboard.press(key)
    expect(card(page, "Gate")).not_to_contain_text("for an earlier round")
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
    choose(page, "Gate", "Mira")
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
    expect(total_box(card(page, "Gate"))).to_have_value("52")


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
    press(page, "Roll for Bron")
    page.unroute("**/api/**")
    assert swings() == [("Bron", 1), ("Bron", 2)]


def test_next_up_is_whoever_was_next_in_the_round_of_the_press(page, swings, store):
    store.do(1, Hit("Gate", "10", by="Bron"))
    expect(shown_by(card(page, "Gate"))).to_have_text("Mira")
    page.route("**/api/**", lambda route: route.abort())
    press(tab(page, "Crate", "More"), "Remove")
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
    expect(page.locator("#seen")).to_contain_text("Players see this scene")
    store.delete(1)
    expect(page.locator("#seen")).to_contain_text("This scene has been deleted")
    expect(page.get_by_text("Players see this scene")).to_have_count(0)


def test_unlike_swings_are_ticked_off_one_at_a_time(page, swings, store):
    store.do(1, SetAttacker("Bron", "+30 sunder then +25 siege"))
    page.reload()
    strike(page, "Gate", "41")
    expect(card(page, "Gate")).to_contain_text("swing 1 of 2")
    press(card(page, "Gate"), "Roll for Bron")
    strike(page, "Gate", "5")
    assert swings() == [("Bron", 1), ("Bron", 1), ("Mira", 1)]
    (rolled,) = store.log(1)[-2].blows
    assert rolled.strike.attack == "check 1d20+25, siege weapon"


def test_a_double_tap_on_bring_the_free_attackers_rolls_nothing(serve, visit, store):
    crew = [SetAttacker("Bron", "+3", on="Crate"), SetAttacker("Mira", "+2", on="Crate")]
    actions = [
        Add("cage door", "Crate"),
        *crew,
        Hit("Crate", "99 sunder"),
        Add("cage door", "Gate"),
    ]
    store.new("Night", "epic-path", actions=actions)
    page = visit(f"{serve().url}/scenes/1", width=390)
    gate = open_card(page, "Gate")
    # The worst that a redraw could do: Roll takes the place of the button after the first tap.
    gate.get_by_role("button", name="Bring the free attackers").evaluate(
        """bring => bring.addEventListener("click", () => {
            const { top, left, width, height } = bring.getBoundingClientRect();
            const place = `position: fixed; z-index: 9; top: ${top}px; left: ${left}px;`;
            const roll = bring.closest(".card").querySelector("[data-roll]");
            roll.style.cssText = `${place} width: ${width}px; height: ${height}px`;
        })"""
    )
    gate.get_by_role("button", name="Bring the free attackers").dblclick()
    all_sent(page)
    assert {each.on for each in store.scene(1).attackers} == {store.scene(1).object("Gate").id}
    assert len(store.log(1)) == len(actions) + 1


@pytest.fixture
def heist(serve, visit, store):
    """A door with a fighter who also has picks, and a rogue."""
    store.campaigns.new("Coast", "5e")
    store.campaigns.set("Coast", "party", "Bron.sword", "+5 to hit, 1d8+3 slashing")
    store.campaigns.set("Coast", "party", "Bron.picks", "pick +1, dc 40")
    crew = SetAttacker("Bron", "sword", on="Door"), SetAttacker("Mira", "pick +7, dc 40", on="Door")
    store.new("Heist", "Coast", actions=[Add("iron door", "Door"), *crew])
    return visit(f"{serve().url}/scenes/1")


def button_says(page, text):
    expect(card(page, "Door").locator(".entry .primary")).to_have_text(text)


def test_advantage_for_the_rogues_try_does_not_go_to_the_fighters_swing(heist, store):
    choose(heist, "Door", "Mira")
    tick(heist, "Door", re.compile(r"^\s*Advantage"))
    press(heist, "Roll for Mira")
    heist.get_by_role("button", name="Roll for Bron").press("Enter")
    all_sent(heist)
    tried, swung = store.log(1, 2)
    assert tried.summary.startswith("Mira tries")
    assert "advantage" in tried.lines[0]
    assert swung.summary.startswith("Bron swings")
    assert "advantage" not in swung.blows[0].strike.attack


@pytest.mark.parametrize(
    ("person", "text", "button", "done"),
    [
        (None, "4", "Hit for Bron", "Bron swings"),
        ("Mira", "4", "Try for Mira", "Mira tries"),
        ("Anyone", "4", "Hit", "Door"),
        (None, "force 4", "Try for Bron", "Bron tries"),
        (None, "Mira got a 4", "Try for Mira", "Mira tries"),
        ("Mira", "4 fire", "Hit for Mira", "Mira swings"),
    ],
)
def test_the_button_says_what_it_will_do_and_for_whom(heist, store, person, text, button, done):
    if person:
        choose(heist, "Door", person)
    total_box(card(heist, "Door")).fill(text)
    button_says(heist, button)
    press(card(heist, "Door"), button)
    all_sent(heist)
    assert store.log(1)[-1].summary.startswith(done)


def test_the_button_does_not_speak_for_a_text_that_has_been_replaced(heist):
    heist.route("**/intent?*", lambda route: route.abort())
    button_says(heist, "Hit for Bron")
    total_box(card(heist, "Door")).fill("Mira got a 4")
    button_says(heist, "Send")


def test_the_button_knows_what_an_unsent_act_has_put_in_hand(heist, store):
    heist.route("**/api/**", lambda route: route.abort())
    card(heist, "Door").get_by_role("checkbox", name="picks").check()
    button_says(heist, "Try for Bron")
    strike(heist, "Door", "4")
    choose(heist, "Door", "Bron")
    button_says(heist, "Try for Bron")
    strike(heist, "Door", "5")
    heist.unroute("**/api/**")
    all_sent(heist)
    assert [each.summary.split(":")[0] for each in store.log(1, 2)] == ["Bron tries"] * 2


def test_an_entry_is_given_up_when_someone_else_is_chosen(heist, store):
    card(heist, "Door").get_by_role("checkbox", name="picks").check()
    for person in ("Mira", "Bron"):
        choose(heist, "Door", person)
    button_says(heist, "Hit for Bron")


@pytest.mark.parametrize("is_cut_off", [False, True])
@pytest.mark.parametrize("is_due", [False, True])
def test_with_two_engines_at_one_pace_the_second_shot_is_the_seconds(
    serve, visit, store, is_cut_off, is_due
):
    engines = [SetAttacker(name, "+22 siege, every 10min", on="Wall") for name in ("North", "West")]
    store.new("Siege", "epic-path", actions=[Add("cage door, durability 200", "Wall"), *engines])
    if is_due:
        store.do(1, NextShot())
    page = visit(f"{serve().url}/scenes/1")
    if is_cut_off:
        page.route("**/api/**", lambda route: route.abort())
    for engine in ("North", "West"):
        expect(shown_by(card(page, "Wall"))).to_have_text(engine)
        strike(page, "Wall", "41")
    page.unroute("**/api/**")
    all_sent(page)
    assert [each.summary.split()[0] for each in store.log(1, 2)] == ["North", "West"]
