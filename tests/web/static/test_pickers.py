"""A box's pickers show what its text says, and a pick rewrites it, however slow the network."""

from itertools import permutations

import pytest
from playwright.sync_api import expect

from sunderkit.scenes import Add, SetAttacker
from tests.web.playing import (
    card,
    edit,
    more,
    press,
    preview,
    shared_link,
    stored_cards,
    tab,
)


def text(scope, name="object"):
    return scope.locator(f"input[name={name}]").first


def picker(scope, name):
    return scope.locator(f"[data-picker={name}]")


def expect_answered(scope):
    expect(scope.locator(".pickers[aria-busy=true]")).to_have_count(0)


def type_in(scope, phrase):
    text(scope).fill(phrase)
    scope.get_by_text("Change its figures").click()
    expect_answered(scope)


@pytest.fixture
def scene(store, serve, visit):
    def start(rules, *actions, **options):
        scene_id = store.new("Keep", rules).id
        for action in actions:
            store.do(scene_id, action)
        return visit(f"{serve().url}/scenes/{scene_id}", **options)

    return start


class Slow:
    """Holds back a page's questions about its boxes."""

    def __init__(self, page, paths="**/parts/find?*"):
        self.page, self.held, self.is_slow = page, [], True
        page.route(paths, self.hold)

    def hold(self, route):
        if self.is_slow:
            self.held.append(route)
        else:
            route.continue_()

    def wait_for(self, words):
        for _ in range(500):
            if any(words in route.request.url for route in self.held):
                return
            self.page.wait_for_timeout(20)
        pytest.fail(f"The page never asked about {words}.")

    def answer_newest_first(self):
        self.is_slow = False
        for route in reversed(self.held):
            with self.page.expect_request_finished(lambda each, route=route: each == route.request):
                route.continue_()
        self.page.wait_for_timeout(100)


def test_after_back_a_word_can_be_unticked_and_none_doubles(serve, visit):
    page = visit(f"{serve().url}/plan?rules=epic-path&object=rope&attack=%2B78+siege")
    expect(page.locator(".result")).to_contain_text("ope")
    type_in(page, "castle wall")
    picker(page, "size").select_option("huge")
    picker(page, "ramparts").check()
    expect(page.locator(".result")).to_contain_text("Huge castle curtain wall, with ramparts")
    more(page, "Preview", "Share").get_by_role("link", name="Stat card").click()
    page.wait_for_url("**/cards?*")
    page.go_back()
    page.locator("#add .box details").evaluate("details => details.open = true")
    expect(picker(page, "size")).to_have_value("huge")
    picker(page, "ramparts").uncheck()
    expect(text(page)).to_have_value("huge castle curtain wall")
    expect(tab(page, "Preview", "Odds").locator(".result")).not_to_contain_text("ramparts")


def test_a_picker_replaces_a_figure_that_the_object_has(scene, store):
    page = scene("alacrity", Add("rope, si 9, 2 sections, vulnerable to fire and cold"))
    form = edit(page, "Hempen rope")
    form.get_by_text("Change its figures").click()
    expect(picker(form, "si")).to_have_value("9")
    expect(picker(form, "vulnerable-to")).to_have_value("fire and cold")
    picker(form, "si").fill("12")
    picker(form, "sections").fill("3")
    press(form, "Save")
    expect(form).to_be_hidden()
    saved = store.scene(1).objects[0].phrase
    assert saved == "hempen rope, si 12, 3 sections, vulnerable to fire and cold"


def test_figures_keep_the_cage_door_and_no_pick_is_left_for_the_next_object(scene, store):
    page = scene("epic-path")
    type_in(page, "cage")
    picker(page, "dc").fill("30")
    picker(page, "durability").fill("9")
    expect(text(page)).to_have_value("cage door, dc 30, durability 9")
    expect(page.locator(".preview")).not_to_contain_text("Custom")
    text(page).fill("rope")
    expect(picker(page, "dc")).to_have_value("")
    press(page, "Add")
    expect(stored_cards(page)).to_have_count(1)
    assert "dc" not in store.scene(1).objects[0].phrase


def test_an_object_is_built_from_pickers_alone_in_any_order(scene):
    form = edit(scene("5e", Add("rope", "Rope")), "Rope")
    form.get_by_text("Change its figures").click()
    for picks in permutations(
        {"size": "large", "build": "resilient", "substance": "stone"}.items()
    ):
        text(form).fill("")
        expect(picker(form, "size")).to_have_value("")
        for name, value in picks:
            picker(form, name).select_option(value)
            expect_answered(form)
        expect(text(form)).to_have_value("large resilient stone")
        expect(form.locator(".preview")).to_contain_text("AC 17")


def test_a_saved_attackers_words_show_ticked(scene, store):
    page = scene("alacrity", SetAttacker("Bron", "2d10 fire, ignore soak"))
    press(page, "Change Bron")
    dialog = page.get_by_role("dialog")
    dialog.get_by_text("Attack words").click()
    expect(picker(dialog, "damage-type")).to_have_value("fire")
    expect(picker(dialog, "ignore-soak")).to_be_checked()
    picker(dialog, "apply-soak").check()
    expect(picker(dialog, "ignore-soak")).not_to_be_checked()
    picker(dialog, "apply-soak").uncheck()
    press(dialog, "Save")
    expect(dialog).to_be_hidden()
    assert store.scene(1).attackers[0].text == "2d10 fire"


def test_a_party_members_entry_reads_in_their_box(scene, coast):
    page = scene(coast)
    press(page, "Change Bron")
    dialog = page.get_by_role("dialog")
    text(dialog, "attack").fill("maul")
    expect(picker(dialog, "damage-type")).to_have_value("bludgeoning")


def test_an_error_marks_its_own_picker_and_a_refused_pick_stops_the_form(scene, store):
    page = scene("epic-path")
    marked = page.locator("[data-picker][aria-invalid]")
    type_in(page, "rope, durability 0")
    expect(marked).to_have_attribute("data-picker", "durability")
    picker(page, "durability").fill("5")
    picker(page, "dc").fill("many")
    press(page, "Add")
    expect(marked).to_have_attribute("data-picker", "dc")
    expect(marked).to_be_focused()
    expect(marked).to_have_value("many")
    assert not store.scene(1).objects
    marked.fill("+10")
    press(page, "Add")
    expect(stored_cards(page)).to_have_count(1)
    assert store.scene(1).objects[0].phrase.endswith("dc +10, durability 5")


def test_an_offer_is_one_tap(serve, visit):
    page = visit(f"{serve().url}/plan?rules=alacrity&object=rope&attack=14x2")
    press(page, "14*2 to multiply")
    expect(text(page, "attack")).to_have_value("14*2")
    expect(page.locator(".result .verdict")).to_contain_text("Narrate it")


def test_a_half_typed_weapon_is_finished_in_one_tap(serve, visit):
    page = visit(f"{serve().url}/plan?rules=5e&object=door")
    tab(page, "Preview", "Odds")
    text(page, "attack").fill("+7 to hit, greata")
    page.get_by_role("button", name="Greataxe 1d12 slashing").click()
    expect(text(page, "attack")).to_have_value("+7 to hit, greataxe")
    expect(page.locator(".result")).to_contain_text("1d12 slashing, greataxe, +7 to hit")


def test_a_late_answer_never_undoes_typing(scene):
    page = scene("epic-path")
    type_in(page, "cage")
    slow = Slow(page)
    picker(page, "size").select_option("large")
    slow.wait_for("large")
    text(page).fill("small chain")
    slow.wait_for("chain")
    slow.answer_newest_first()
    expect(text(page)).to_have_value("small chain")
    expect(picker(page, "size")).to_have_value("small")


def test_a_picker_keeps_its_caret_and_spelling_while_it_is_typed_in(scene):
    page = scene("epic-path")
    type_in(page, "castle wall")
    picker(page, "thickness").press_sequentially("1ft")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(text(page)).to_have_value("castle curtain wall, 1 ft thick")
    page.keyboard.type("5")
    expect(text(page)).to_have_value("castle curtain wall, 15 ft thick")
    expect(picker(page, "thickness")).to_have_value("15ft")
    page.keyboard.press("Tab")
    expect(picker(page, "thickness")).to_have_value("15 ft")


def test_add_waits_for_quick_picks_and_counts_once(scene, store):
    page = scene("5e")
    type_in(page, "small fragile wood")
    slow = Slow(page)
    for name, value in (("size", "large"), ("build", "resilient"), ("substance", "stone")):
        picker(page, name).select_option(value)
        slow.wait_for(value)
    for _ in range(2):
        page.get_by_role("button", name="Add", exact=True).press("Enter")
    expect(page.get_by_text("Not sent yet")).to_be_visible()
    slow.answer_newest_first()
    expect(stored_cards(page)).to_have_count(1)
    assert [each.phrase for each in store.scene(1).objects] == ["large resilient stone"]
    expect(text(page)).to_have_value("")
    expect(picker(page, "size")).to_have_value("")


def test_a_pick_outlasts_a_lost_connection(scene):
    page = scene("epic-path")
    type_in(page, "cage")
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: "pick=" in request.url):
        picker(page, "size").select_option("large")
    press(page, "Add")
    page.context.set_offline(False)
    expect(card(page, "Cage door")).to_contain_text("Large cage door")


@pytest.mark.parametrize("place", ["top", "edit"])
def test_on_a_phone_the_figures_stay_in_view(scene, place):
    page = scope = scene("epic-path", Add("rope", "Rope"), width=360)
    page.set_viewport_size({"width": 360, "height": 560})
    if place == "edit":
        scope = edit(page, "Rope")
    type_in(scope, "castle wall")
    picker(scope, "needs-sunder").evaluate("tick => tick.scrollIntoView({block: 'center'})")
    figures = scope.locator(".preview .figures")
    expect(figures).to_be_in_viewport(ratio=1)
    assert scope.locator(".preview").evaluate(
        """preview => {
            const { x, y } = preview.getBoundingClientRect();
            return preview.contains(document.elementFromPoint(x + 20, y + 2));
        }"""
    )


def test_the_odds_ask_the_party_and_their_tuning_is_one_tap(serve, visit, coast):
    page = visit(f"{serve().url}/plan?rules={coast}&object=cell+door&within=1&chance=70")
    expect(page.locator(".roles")).to_have_text("Bron uses axe and Mira uses picks.")
    expect(page.locator(".tuning")).to_contain_text("by damage alone")
    use = page.locator("[data-tuned]")
    phrase = use.get_attribute("data-tuned")
    use.click()
    expect(text(page)).to_have_value(phrase)
    expect(picker(page, "si")).to_have_value(phrase.split()[-1])
    text(page, "attack").fill("sun lance")
    expect(page.locator(".roles")).to_have_count(0)
    expect(page.locator(".result")).to_contain_text("3d10 magic fire")
    assert "rules=Iron+Coast" in shared_link(page, "Preview")


def test_a_preview_can_be_kept_in_its_campaign(serve, visit, store, coast):
    page = visit(f"{serve().url}/?rules={coast}&object=rope,+si+9")
    form = more(page, "Preview", "Keep in a campaign")
    form.get_by_label("Keep it as").fill("tether")
    press(form, "Keep")
    expect(form).to_be_hidden()
    assert store.campaigns.game(coast).target("tether").points == 9


@pytest.mark.parametrize(("rules", "metal"), [("alacrity", "metal"), ("5e", "iron")])
def test_quick_taps_on_an_estimate_all_count(serve, visit, rules, metal):
    page = visit(f"{serve().url}/plan?rules={rules}")
    text(page).fill("rope bridge")
    expect(preview(page)).to_contain_text("An estimate")
    slow = Slow(page)
    for word in ("small", "wood", metal):
        page.locator(".taps").get_by_role("button", name=word, exact=True).click()
    slow.wait_for(metal)
    slow.answer_newest_first()
    expect(preview(page)).to_contain_text(f"as a Small, plain {metal} thing")
    page.get_by_role("group", name="Another size").get_by_role("button", name="usual").click()
    expect(preview(page)).to_contain_text(f"as a Large, plain {metal} thing")
