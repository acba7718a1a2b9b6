"""Paces, ways in and long jobs on a scene's page."""

import pytest
from playwright.sync_api import expect

from sunderkit.scenes import Add, Deadline, SetAttacker, Wait
from tests.web.playing import (
    all_sent,
    card,
    choose,
    expect_left,
    listed,
    open_card,
    open_menu,
    press,
    press_by_key,
    shown_by,
    strike,
    tick,
    total_box,
)


@pytest.fixture
def lock(serve, visit, store):
    actions = (
        Add("iron door, pick dc 20, 3 successes", "Vault"),
        SetAttacker("Rogue", "pick +7", on="Vault"),
        SetAttacker("Bron", "2d6+4 slashing", on="Vault"),
    )
    store.new("Heist", "pf1", actions=actions)
    return visit(f"{serve().url}/scenes/1", width=360)


@pytest.fixture
def siege(serve, visit, store):
    actions = (
        Add("castle curtain wall with buttresses, 15 ft thick", "Wall"),
        Add("dirt, 60 ft deep", "Sap"),
        SetAttacker("Masons", "repair 2, every 4h", on="Wall"),
        SetAttacker("Engines", "75 siege, every 30min", on="Wall"),
        SetAttacker("Sappers", "22, every 10min", on="Sap"),
        Deadline("54h", "Relief"),
    )
    store.set_table(store.new("Siege", "epic-path", actions=actions).id)
    return visit(f"{serve().url}/scenes/1", width=320)


def pass_time(page, label, time):
    open_menu(page, "Let time pass")
    page.get_by_label(label).fill(time)
    page.keyboard.press("Enter")


def next_round(page):
    # By the keyboard, since a second click on the same spot may be taken for a double tap.
    page.locator("#next").press("Enter")


def test_an_attacker_takes_a_way_a_repair_and_a_pace(lock, store):
    dialog = lock.get_by_role("dialog")
    act, pace = dialog.get_by_label("Attack", exact=True), dialog.get_by_label("Pace")
    open_menu(lock)
    press(lock, "Add an attacker")
    dialog.get_by_label("Name").fill("Smith")
    press(dialog, "repair 2d6")
    pace.fill("soon")
    expect(dialog).to_contain_text('"soon" is not a time')
    pace.fill("1h 30min")
    pace.press("Enter")
    expect(lock.locator("#crew")).to_contain_text("repair 2d6, every 1 hour 30 minutes")
    assert store.scene(1).attacker("Smith").repair.every == 900

    press(lock, "Change Smith")
    expect(pace).to_have_value("1 hour 30 minutes")
    act.fill("force +3 every 2 rounds, crowbar")
    expect(pace).to_have_value("2 rounds")
    expect(dialog.locator(".found .error")).to_have_count(0)
    pace.fill("")
    expect(act).to_have_value("force +3, crowbar")
    press(dialog, "Save")
    expect(dialog).to_be_hidden()
    assert store.scene(1).attacker("Smith").way.every == 1


def test_rolled_checks_add_up_on_the_lock(lock, store):
    vault = card(lock, "Vault")
    choose(lock, "Vault", "Rogue")
    expect(vault.get_by_role("button", name="Try for Rogue")).to_be_visible()
    strike(lock, "Vault", "22")
    expect(vault.locator(".progress")).to_have_text("The lock: 1 of 3 successes.")
    expect(vault.locator(".outlook")).to_contain_text("Still to swing: Bron.")
    expect(total_box(vault)).to_have_value("")
    press(lock, "Undo")
    expect(vault.locator(".progress")).to_have_text("The lock: 0 of 3 successes.")

    choose(lock, "Vault", "Bron")
    strike(lock, "Vault", "40 Athletics")
    expect(vault).to_contain_text("Bron tries: Vault is open")
    assert store.scene(1).object("Vault").damage == 0


def test_a_total_is_never_damage_by_someone_with_no_attack(lock, store):
    vault = card(lock, "Vault")
    for person, button, total in (("Rogue", "Try for Rogue", "19"), ("Bron", "Hit for Bron", "14")):
        choose(lock, "Vault", person)
        total_box(vault).fill(total)
        press(vault, button)
        expect(vault.locator(".latest")).to_contain_text(person)
    tried, swung = store.log(1, last=2)
    assert (tried.summary.split(":")[0], tried.blows) == ("Rogue tries", ())
    assert swung.summary.startswith("Bron swings")


def test_roll_makes_a_repair_and_says_that_it_set_an_attack_word_aside(siege):
    wall = card(siege, "Wall")
    choose(siege, "Wall", "Engines")
    press(wall, "Roll for Engines")
    expect_left(wall, 238)
    choose(siege, "Wall", "Masons")
    tick(siege, "Wall", "Sunder weapon it has")
    press_by_key(wall, "Roll for Masons")
    expect(wall).to_contain_text("Masons repairs: Wall regains 2")
    expect(wall).to_contain_text("Set aside, as no use to this repair: sunder")


def test_a_member_with_a_way_in_hand_can_roll_it(coast, serve, visit, store):
    member, entry = next(
        (member, entry)
        for member, entries in store.campaigns.game(coast).party.items()
        for entry, text in entries.items()
        if "%" in text
    )
    actions = (Add("strong wooden door", "Vault"), SetAttacker(member, entry, on="Vault"))
    store.new("Heist", coast, actions=actions)
    page = visit(f"{serve().url}/scenes/1")
    choose(page, "Vault", member)
    press(page, f"Roll for {member}")
    expect(card(page, "Vault")).to_contain_text(f"{member} tries")


def test_time_passes_for_the_whole_scene_in_one_step(siege, store):
    entries, report = len(store.log(1)), siege.locator("#time-passed")
    expect(siege.locator("#clock strong")).to_have_text("Round 1")
    pass_time(siege, "Everyone works for", "14.5h")
    for deed in ("Engines: 29 swings", "Masons: 3 repairs", "Sappers: 87 swings"):
        expect(report).to_contain_text(deed)
    expect(open_card(siege, "Sap").locator(".progress")).to_contain_text("Cleared: 30 ft of 60 ft.")
    expect(card(siege, "Sap").locator(".about")).to_contain_text("Sappers")
    expect(card(siege, "Sap").locator(".about")).not_to_contain_text("Engines")
    expect(siege.locator("#clock strong")).to_have_text("Day 1, 14:30")

    pass_time(siege, "Nobody works for", "10h")
    expect(report).to_contain_text("Nobody works for 10 hours.")
    expect(siege.locator(".deadline")).to_have_text("Relief: 1 day 5 hours left")
    assert len(store.log(1)) == entries + 2
    open_menu(siege, "Let time pass")
    press(siege, "Next round")
    expect(siege.locator("#clock")).to_contain_text("Day 2, 00:30 Round 2.")
    press_by_key(siege, "Menu")
    expect(report).to_have_count(0)
    assert siege.locator("#clock").bounding_box()["height"] < 60
    assert siege.evaluate("document.documentElement.scrollWidth") == 320
    assert "Day 1, 14:30" in siege.locator("#log").text_content()
    assert "Day 1, 14:30" in siege.request.get(f"{siege.url}/log").text()

    for now in ("Day 2, 00:30", "Day 1, 14:30", "Round 1"):
        press(siege, "Undo")
        expect(siege.locator("#clock strong")).to_have_text(now)
    expect(card(siege, "Sap").locator(".progress")).to_contain_text("Cleared: 0 ft of 60 ft.")


@pytest.mark.parametrize("label", ["Everyone works for", "Nobody works for"])
def test_time_passes_once_on_a_poor_connection(siege, store, label):
    siege.route("**/api/**", lambda route: route.abort())
    pass_time(siege, label, "1h")
    siege.keyboard.press("Enter")
    expect(listed(siege, "Unsent")).to_have_count(1)
    siege.reload()
    strike(siege, "Sap", "22")
    siege.unroute("**/api/**")
    all_sent(siege)
    assert store.scene(1).when == "day 1, 01:00"
    assert store.log(1)[-1].round == 601


def test_whoever_is_next_behind_an_unsent_round_follows_the_paces(serve, visit, store):
    actions = (
        Add("cage door", "Gate"),
        SetAttacker("Ram", "+3, every 3 rounds", on="Gate"),
        SetAttacker("Bron", "+3", on="Gate"),
    )
    store.new("Night", "epic-path", actions=actions)
    page = visit(f"{serve().url}/scenes/1")
    page.route("**/api/**", lambda route: route.abort())
    for unsent, name in enumerate(("Bron", "Ram", "Bron"), 1):
        next_round(page)
        expect(listed(page, "Unsent")).to_have_count(unsent)
        expect(shown_by(card(page, "Gate"))).to_have_text(name)


def test_a_refused_check_stays_with_the_person_who_was_chosen(lock, store):
    store.do(1, SetAttacker("Bron", "force +8"))
    vault = card(lock, "Vault")
    expect(vault).to_contain_text("force +8")
    expect(vault.get_by_role("button", name="Try for Rogue")).to_be_visible()
    choose(lock, "Vault", "Bron")
    strike(lock, "Vault", "40x")
    expect(vault.get_by_role("alert").last).to_contain_text("40x")
    next_round(lock)
    expect(lock.locator("#clock strong")).to_have_text("Round 2")
    total_box(vault).fill("40")
    press(vault, "Try for Bron")
    expect(vault).to_contain_text("Bron tries: Vault is open")


@pytest.mark.parametrize("is_example", [False, True])
def test_a_pace_outlasts_a_new_act(lock, store, is_example):
    dialog = lock.get_by_role("dialog")
    act = dialog.get_by_label("Attack", exact=True)
    open_menu(lock)
    press(lock, "Add an attacker")
    dialog.get_by_label("Name").fill("Smith")
    dialog.get_by_label("Pace").fill("30min")
    if is_example:
        press(dialog, "repair 2d6")
    else:
        act.press_sequentially("2d8 slashing", delay=30)
    act.press("Enter")
    expect(dialog).to_be_hidden()
    assert store.scene(1).attacker("Smith").span == 300

    for typed, span in (("3d8 slashing", 300), ("3d8 slashing", 1)):
        expect(lock.locator("#crew")).to_contain_text("every 30 minutes")
        press(lock, "Change Smith")
        expect(dialog.get_by_label("Pace")).to_have_value("30 minutes")
        act.fill(typed)
        press(dialog, "Save")
        expect(dialog).to_be_hidden()
        assert store.scene(1).attacker("Smith").span == span


@pytest.mark.parametrize("label", ["Everyone works for", "Nobody works for"])
def test_time_that_another_device_has_passed_does_not_pass_again(siege, store, label):
    siege.route("**/api/**", lambda route: route.abort())
    pass_time(siege, label, "8h")
    expect(listed(siege, "Unsent")).to_have_count(1)
    siege.keyboard.press("Enter")
    expect(siege.get_by_text("That is still unsent")).to_be_visible()
    store.do(1, Wait("8h"))
    siege.unroute("**/api/**")
    expect(siege.locator("#time").get_by_role("alert").filter(has_text="round")).to_have_count(1)
    assert store.scene(1).when == "day 1, 08:00"


def test_a_member_can_use_a_way_that_is_not_in_hand(coast, serve, visit, store):
    store.new("Heist", coast, actions=(Add("strong wooden door", "Vault"),))
    assert store.scene(1).attacker("Mira").attack
    page = visit(f"{serve().url}/scenes/1")
    choose(page, "Vault", "Mira")
    card(page, "Vault").get_by_role("checkbox", name="picks").check()
    strike(page, "Vault", "99")
    expect(card(page, "Vault")).to_contain_text("Mira tries: Vault holds")
    choose(page, "Vault", "Mira")
    press(page, "Roll for Mira")
    expect(card(page, "Vault")).to_contain_text("1d100")


def test_the_clock_goes_to_the_next_shot_without_rolling_it(store, serve, visit):
    engine = SetAttacker("Engine", "+60 siege, every 30min", on="Wall")
    scene = store.new("Siege", "epic-path", actions=[Add("palisade", "Wall"), engine])
    page = visit(f"{serve().url}/scenes/{scene.id}", width=390)
    press(page, "Next shot")
    expect(page.locator("#time-passed")).to_contain_text("Engine")
    after = store.scene(scene.id)
    assert after.attacker("Engine").swings_left(after.clock.round) == 1
    assert after.object("Wall").damage == 0


def test_hits_behind_an_unsent_next_shot_count_for_that_shot(store, serve, visit):
    engine = SetAttacker("Engine", "+60 siege, every 30min", on="Wall")
    actions = [Add("castle curtain wall", "Wall"), engine]
    scene = store.new("Siege", "epic-path", actions=actions)
    page = visit(f"{serve().url}/scenes/{scene.id}")
    page.context.set_offline(True)
    for total in ("81", "82"):
        press(page, "Next shot")
        strike(page, "Wall", total)
    page.context.set_offline(False)
    all_sent(page)
    assert [each.round for each in store.log(scene.id) if each.is_play] == [300, 600]
