"""A hit on the top box's preview, which must first add its object and may have to start a scene."""

import pytest
from playwright.sync_api import expect

from tests.web.playing import all_sent, card, listed, press, top_box, total_box

API = "**/api/**"
DOOR, STATUE = "iron door", "marble statue"


@pytest.fixture
def page(serve, visit):
    return visit(f"{serve().url}/?rules=pf1")


@pytest.fixture
def played(page, store):
    """Once all is sent: each object of the only scene, with the totals that it has taken."""

    def totals_by_object():
        all_sent(page)
        (scene,) = store.scenes()
        blows = [blow for entry in store.log(scene.id) for blow in entry.blows]
        return [
            (thing.name, [total_of(blow) for blow in blows if blow.object_id == thing.id])
            for thing in store.scene(scene.id).objects
        ]

    return totals_by_object


def total_of(blow):
    return blow.strike.attack.removesuffix(" damage")


def name(page, text):
    """Types a name, and waits until the cursor is in its preview's box."""
    top_box(page).fill(text)
    page.keyboard.press("Enter")
    expect(card(page, "Preview").get_by_role("heading")).to_have_text(text, ignore_case=True)
    expect(total_box(card(page, "Preview"))).to_be_focused()


def enter(page, *texts):
    page.keyboard.type("".join(f"{text}\n" for text in texts))


def cut_off(page, url=API):
    page.route(url, lambda route: route.abort())


def lose_answers(page, url, **options):
    page.route(url, lambda route: (route.fetch(), route.abort()), **options)


def shows_cards(page, *names):
    expect(page.get_by_role("article").get_by_role("heading")).to_have_text(names, ignore_case=True)
    expect(top_box(page)).to_have_value("")
    expect(listed(page)).to_have_count(0)


@pytest.mark.parametrize("delay", [0, 60])
def test_a_name_and_totals_typed_without_a_pause_each_count_once(page, played, delay):
    totals = [str(total) for total in range(11, 19)]
    page.keyboard.type("\n".join([DOOR, *totals, ""]), delay=delay)
    shows_cards(page, DOOR)
    assert played() == [(DOOR, totals)]
    assert page.url.endswith("/scenes/1")


def test_first_hits_wait_for_the_connection(page, played):
    name(page, DOOR)
    page.context.set_offline(True)
    enter(page, 11, 12, 11)
    expect(card(page, "Preview")).to_contain_text("3 unsent")
    page.context.set_offline(False)
    assert played() == [(DOOR, ["11", "12", "11"])]
    shows_cards(page, DOOR)


@pytest.mark.parametrize("reloads", [False, True])
def test_totals_for_a_name_that_has_no_figures_yet_wait_for_them(page, played, reloads):
    cut_off(page, "**/parts/**")
    enter(page, DOOR, 11, 12)
    expect(page.get_by_text("Waiting: 11, 12")).to_be_visible()
    if reloads:
        page.reload()
    page.unroute("**/parts/**")
    shows_cards(page, DOOR)
    assert played() == [(DOOR, ["11", "12"])]


def test_totals_that_wait_for_one_name_never_go_to_the_next(page, played):
    cut_off(page, "**/parts/**")
    enter(page, DOOR, 11, 12)
    top_box(page).fill(STATUE)
    enter(page, "", 13)
    page.unroute("**/parts/**")
    shows_cards(page, STATUE)
    assert played() == [(STATUE, ["13"])]
    expect(page.get_by_text("Not counted: “11”, “12”")).to_be_visible()


def test_each_step_counts_once_though_its_answer_is_lost(page, played):
    for step in ("**/api/scenes", "**/add", "**/turn"):
        lose_answers(page, step, times=1)
    name(page, DOOR)
    enter(page, 11, 12)
    assert played() == [(DOOR, ["11", "12"])]
    shows_cards(page, DOOR)


@pytest.mark.parametrize("spoil", [cut_off, lose_answers])
@pytest.mark.parametrize("step", ["**/api/scenes", "**/add"])
def test_a_hit_after_a_reload_goes_to_the_object_that_is_on_its_way(page, played, spoil, step):
    spoil(page, step)
    name(page, DOOR)
    with page.expect_event("requestfailed"):
        enter(page, 11, 12)
    page.reload()
    total_box(page.get_by_role("article").first).focus()
    enter(page, 13)
    page.unroute_all(behavior="wait")
    assert played() == [(DOOR, ["11", "12", "13"])]
    shows_cards(page, DOOR)


def test_a_links_hits_are_kept_once_and_before_the_new_one(serve, visit, store):
    page = visit(f"{serve().url}/?rules=pf1&object=iron+door&hit=15")
    lose_answers(page, "**/set-up", times=1)
    total_box(card(page, "Preview")).focus()
    enter(page, 11, 12)
    all_sent(page)
    shows_cards(page, DOOR)
    hits = [total_of(blow) for entry in store.log(1) for blow in entry.blows]
    assert (len(store.scenes()), hits) == (1, ["15", "11", "12"])


def test_a_second_name_before_the_scene_exists_joins_the_same_scene(page, played):
    cut_off(page)
    name(page, DOOR)
    enter(page, 11, 12)
    name(page, STATUE)
    enter(page, 13)
    expect(card(page, "Preview")).to_contain_text("1 unsent")
    page.unroute(API)
    assert played() == [(DOOR, ["11", "12"]), (STATUE, ["13"])]
    shows_cards(page, STATUE, DOOR)


def test_a_name_that_is_typed_again_before_its_card_exists_is_the_same_object(page, played):
    cut_off(page)
    for text, total in ((DOOR, 11), (STATUE, 12), (DOOR, 13)):
        name(page, text)
        enter(page, total)
    page.unroute(API)
    assert played() == [(DOOR, ["11", "13"]), (STATUE, ["12"])]
    shows_cards(page, STATUE, DOOR)


def test_a_refused_add_fails_its_hits_and_they_do_not_go_to_the_next_object(page, played):
    cut_off(page)
    name(page, DOOR)
    enter(page, 11, 12)
    name(page, STATUE)
    refusal = {"status": 400, "json": {"detail": "No room."}}
    page.route("**/add", lambda route: route.fulfill(**refusal), times=1)
    page.unroute(API)
    assert played() == []
    expect(listed(page, "Not done")).to_contain_text(["Hit 12", "Hit 11", "No room."])
    expect(listed(page, "never made").get_by_role("button")).to_have_text(["Dismiss"] * 2)
    expect(total_box(card(page, "Preview"))).to_have_value("")
    total_box(card(page, "Preview")).focus()
    enter(page, 13)
    assert played() == [(STATUE, ["13"])]


@pytest.mark.parametrize("label", [f"Add {DOOR}", "Start a scene"])
def test_a_cancelled_step_fails_the_presses_that_needed_it(page, played, label):
    cut_off(page)
    name(page, DOOR)
    enter(page, 11, 12)
    press(page, f"Cancel: {label}")
    page.unroute(API)
    all_sent(page)
    expect(listed(page, "Hit 11")).to_contain_text("never made")
    total_box(card(page, "Preview")).fill("13")
    enter(page, "")
    assert played() == [(DOOR, ["13"])]


def test_an_add_that_is_cancelled_too_late_keeps_its_hits(page, played):
    lose_answers(page, "**/add")
    name(page, DOOR)
    with page.expect_event("requestfailed"):
        enter(page, 11)
    with page.expect_response("**/cancel"):
        press(page, f"Cancel: Add {DOOR}")
    page.unroute_all(behavior="wait")
    assert played() == [(DOOR, ["11"])]
    expect(listed(page)).to_contain_text("Too late to cancel")


def test_a_refused_first_hit_comes_back_in_the_new_cards_box(page, played):
    name(page, DOOR)
    enter(page, "1q")
    door = card(page, "Iron door")
    expect(door.get_by_role("alert")).to_contain_text("1q")
    expect(total_box(door)).to_have_value("1q")
    enter(page, 11)
    assert played() == [(DOOR, ["11"])]
    shows_cards(page, DOOR)
