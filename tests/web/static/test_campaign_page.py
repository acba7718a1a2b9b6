"""Campaigns on the page, in real Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import sunderkit
from sunderkit.scenes import Add
from tests.web.playing import (
    all_sent,
    card,
    choose,
    more,
    open_card,
    press,
    shown_by,
    strike,
    top_box,
)
from tests.web.routes.test_api_campaigns import COAST, NAME

API = "**/api/**"


@pytest.fixture
def url(serve, store):
    store.campaigns.restore(COAST)
    store.new("Night", NAME, actions=[Add("cell door", "Gate"), Add("cell door", "Hatch")])
    return serve().url


def lose_the_answer(page):
    page.route(API, lambda route: (route.fetch(), route.abort()), times=1)


def fill(page, fields):
    for label, text in fields.items():
        page.get_by_role("dialog").get_by_label(label, exact=True).first.fill(text)


def take_up(page, name, member, entry):
    """Chooses a member on an object's card, and one of their other entries."""
    choose(page, name, member)
    card(page, name).get_by_role("checkbox", name=entry).check()


def save(page, opener, fields):
    press(page, opener)
    fill(page, fields)
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_from_nothing_to_a_roll_with_answers_lost_on_the_way(serve, visit, store):
    page = visit(f"{serve().url}/scenes", 360)
    page.get_by_text("Start a campaign").click()
    page.get_by_label("Campaign name").fill("Coast")
    page.get_by_label("Played with").select_option("alacrity")
    lose_the_answer(page)
    press(page, "Start the campaign")
    page.wait_for_url("**/campaigns/1")
    lose_the_answer(page)
    save(
        page,
        "Add a member",
        {"Member": "Bron", "Weapon or spell": "axe", "Attack": "4d10 slashing"},
    )
    save(page, "Add attack for Bron", {"Weapon or spell": "maul", "Attack": "3d10 + 2 bludgeoning"})
    save(page, "Add way in for Bron", {"Called": "picks", "Way in": "pick 60%"})
    expect(page.locator("#party")).to_contain_text("3d10+2 bludgeoning (maul)")
    save(page, "Add a material", {"Name": "voidsteel", "What it counts as": "metal, soak +5"})
    save(page, "Add an attack", {"Name": "ram", "Attack": "6d10"})
    save(page, "Add an object", {"Name": "leash", "What it is": "voidsteel chain, si 90"})
    expect(page.locator("#house-objects")).to_contain_text("Soak 15, SI 90")
    expect(page.get_by_role("link", name="New scene")).to_have_attribute("href", "/?rules=Coast")
    page.goto(page.url.replace("campaigns/1", f"scenes/{store.new('Night', 'Coast').id}"))
    top_box(page).fill("leash")
    press(page, "Add")
    expect(card(page, "Leash").get_by_role("radio", name="Bron axe")).to_be_checked()
    take_up(page, "Leash", "Bron", "maul")
    lose_the_answer(page)
    press(page, "Roll for Bron")
    expect(card(page, "Leash").locator(".latest")).to_contain_text("bludgeoning")
    all_sent(page)
    assert [each.summary.split()[0] for each in store.log(1)[-2:]] == ["Added", "Bron"]


def test_a_refusal_is_in_place_and_loses_nothing(url, visit, store):
    page = visit(f"{url}/campaigns/1")
    page.on("dialog", lambda asked: asked.accept())
    press(page, "Change Bron's maul")
    fill(page, {"Weapon or spell": "axe", "Attack": "5d10"})
    press(page, "Save")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("already has")
    fill(page, {"Weapon or spell": "club"})
    press(page, "Save")
    expect(page.locator("#party")).to_contain_text("5d10 bludgeoning (club)")
    press(page, "Remove Mira")
    press(page, "Change cell door")
    press(page.get_by_role("dialog"), "Remove")
    all_sent(page)
    campaign = store.campaigns.campaign(1)
    assert (campaign.objects, [*campaign.party], [*campaign.party["Bron"]]) == (
        {},
        ["Bron"],
        ["axe", "club"],
    )


def test_rulings_are_switched_with_no_server_and_offered_to_the_scene(url, visit, store):
    scene, page = visit(f"{url}/scenes/1"), visit(f"{url}/campaigns/1")
    page.route(API, lambda route: route.abort())
    for name in ("acid", "fire", "force", "fire"):
        page.get_by_label(name, exact=True).click()
    page.locator("#ruling-halves [value=up]").check()
    page.unroute(API)
    expect(page.locator(".ruling .chip:visible")).to_have_count(2)
    expect(page.locator(".ticks :checked")).to_have_count(2)
    assert store.campaigns.campaign(1).rulings == {"skips-soak": ("acid", "force"), "halves": "up"}
    expect(scene.locator("#news li")).to_have_count(2)
    press(scene, "Use that in this scene")
    expect(scene.locator("#news")).to_be_hidden()
    assert store.scene(1).house.switches == store.campaigns.campaign(1).switches
    page.locator("#ruling-skips-soak [value=default]").check()
    all_sent(page)
    assert store.campaigns.campaign(1).rulings == {"halves": "up"}


@pytest.mark.parametrize("is_cut_off", [False, True])
def test_the_party_splits_and_each_hit_is_the_right_members(url, visit, store, is_cut_off):
    page = visit(f"{url}/scenes/1")
    gate, hatch = card(page, "Gate"), card(page, "Hatch")
    if is_cut_off:
        page.route(API, lambda route: route.abort())
    expect(shown_by(hatch)).to_have_text("Bron")
    press(open_card(page, "Gate"), "Roll for Bron")
    expect(shown_by(gate)).to_have_text("Mira")
    strike(page, "Hatch", "14")
    expect(shown_by(gate)).to_have_text("Bron")
    take_up(page, "Gate", "Bron", "maul")
    strike(page, "Gate", "16")
    page.unroute(API)
    all_sent(page)
    expect(gate.locator(".latest")).to_contain_text("16 bludgeoning")
    expect(hatch.locator(".latest")).to_contain_text("14 piercing")
    expect(hatch.locator(".person:not(.far) small")).to_have_text(["dagger"])
    assert [store.scene(1).place_of(each) for each in store.scene(1).attackers] == ["Gate", "Hatch"]


@pytest.mark.parametrize("rules", sunderkit.RULES)
def test_in_every_game_an_entry_is_rolled_or_takes_a_total(serve, visit, store, rules):
    examples = sunderkit.game(rules).examples
    store.campaigns.new("Coast", rules)
    for name, attack in zip(("axe", "maul"), examples.attacks, strict=True):
        store.campaigns.set(1, "party", f"Bron.{name}", attack)
    store.new("Night", "Coast", actions=[Add(examples.objects[2], "Wall")])
    page = visit(f"{serve().url}/scenes/1")
    take_up(page, "Wall", "Bron", "maul")
    strike(page, "Wall", "3")
    choose(page, "Wall", "Bron")
    press(page, "Roll for Bron")
    all_sent(page)
    assert [each.summary.split()[:2] for each in store.log(1)[-2:]] == [["Bron", "swings:"]] * 2
    assert "(maul)" in " ".join(map(str, store.log(1)[-2].steps))


def test_keeping_from_a_card_asks_before_it_replaces(url, visit, store):
    page = visit(f"{url}/scenes/1")
    store.campaigns.set(1, "objects", "gate", "iron chain")
    form = more(page, "Gate", "Keep in a campaign")
    press(form, "Keep")
    expect(form.get_by_role("alert")).to_contain_text('already has "gate"')
    form.get_by_label("Replace").check()
    press(form, "Keep")
    expect(page.locator("#toast")).to_contain_text("Kept as")
    assert store.campaigns.game(NAME).target("gate").points == 300


def test_keeping_an_answer_can_start_a_campaign(url, visit, store):
    store.campaigns.new("Elsewhere", "epic-path")
    page = visit(f"{url}/?rules=alacrity&object=iron+chain,+si+77")
    more(page, "Preview", "Keep in a campaign")
    expect(page.get_by_label("In the campaign").locator("option")).to_have_text(
        [NAME, "A new campaign"]
    )
    page.get_by_label("Keep it as").fill("leash")
    page.get_by_label("In the campaign").select_option("")
    page.get_by_label("Name of the new campaign").fill("Marsh")
    lose_the_answer(page)
    press(page, "Keep")
    expect(page.locator("#toast")).to_contain_text("Kept as")
    assert [each.name for each in store.scenes()] == ["Night"]
    page.goto(f"{url}/campaigns/3")
    expect(page.locator("#house-objects")).to_contain_text("SI 77")


def test_export_delete_and_import_again(url, visit, store, tmp_path):
    before = store.campaigns.campaign(1)
    scene, page = visit(f"{url}/scenes/1"), visit(f"{url}/campaigns/1")
    page.on("dialog", lambda asked: asked.accept())
    page.get_by_text("Rename, export or delete").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    download.value.save_as(tmp_path / "coast.toml")
    press(page, "Delete campaign")
    expect(scene.locator("#gone")).to_contain_text(f"{NAME} is no longer here")
    take_up(scene, "Gate", "Bron", "maul")
    press(card(scene, "Gate"), "Roll for Bron")
    expect(card(scene, "Gate").locator(".latest")).to_contain_text("bludgeoning")
    page.get_by_text("Import a campaign").click()
    page.get_by_label("Campaign file").set_input_files(tmp_path / "coast.toml")
    press(page, "Import")
    page.wait_for_url("**/campaigns/2")
    expect(scene.locator("#gone")).to_be_hidden()
    assert store.campaigns.campaign(2) == before


@pytest.mark.parametrize("rules", sunderkit.RULES)
def test_every_games_example_of_a_material_is_accepted(serve, store, rules):
    store.campaigns.new("Coast", rules)
    http = serve().http
    assert http.get("/campaigns/1").is_success
    example = http.get("/parts/campaigns/1/materials").text.split('placeholder="e.g. ')[2]
    assert store.campaigns.set(1, "materials", "voidsteel", example.partition('"')[0]).materials


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_fit_a_phone_and_have_no_serious_axe_finding(url, visit, store, scheme):
    store.campaigns.set(1, "rulings", "skips-soak", "acid")
    page = visit(url, 360, color_scheme=scheme)

    def check():
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url
        findings = Axe().run(page).response["violations"]
        serious = [each for each in findings if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], page.url

    page.goto(f"{url}/?rules=alacrity&object=iron+chain")
    more(page, "Preview", "Keep in a campaign").wait_for()
    check()
    for path in ("/scenes", "/scenes/1", "/campaigns/1"):
        page.goto(url + path)
        check()
    press(page, "Add a member")
    expect(page.get_by_role("dialog")).to_be_visible()
    check()
