"""Secrets and stored figures, through the API, the cards and Plan."""

from sunderkit.scenes import Add, Hide
from sunderkit.web.routes.plan_pages import question_for


def test_the_api_hides_a_secret_unless_told_not_to(http):
    for more, expected in [({}, True), ({"hidden": None}, True), ({"hidden": False}, False)]:
        answer = http.post("/api/scenes/1/add", json={"object": "secret door"} | more).json()
        assert answer["objects"][0]["hidden"] is expected


def test_a_card_gives_the_players_name_for_a_copy(store, serve):
    scene = store.new("S", "5e", actions=[Add("chest", "Chest", 3), Add("door", "Exit")])
    store.do("S", Hide("Chest 1"))
    page = serve().http.get(f"/scenes/{scene.id}").text
    assert page.count("The players will see") == 2
    assert "The players will see “Chest 1”" in page


def test_plan_saves_only_the_figures_that_it_shows(store, serve):
    store.campaigns.new("K", "alacrity")
    store.campaigns.set("K", "objects", "sun gate", "gate, soak 4, si 90")
    scene = store.new("S", "K", actions=[Add("sun gate", damage=40)])
    earlier = question_for(scene, scene.objects[0])
    store.campaigns.set("K", "objects", "sun gate", "gate, soak 4, si 30")
    http = serve().http
    now = question_for(store.scene("S"), scene.objects[0])
    fresh, stale = (http.get(f"/parts/tally?{each}").json()["html"] for each in (now, earlier))
    assert "<strong>50</strong> of 90" in fresh
    assert "Save to" in fresh
    assert "Save to" not in stale
    assert "keeps its own figures: Soak 4, SI 90" in stale


def test_plan_adds_a_secret_chosen_from_a_room_hidden(store, serve, browser):
    store.new("S", "5e")
    page = browser.new_page()
    page.goto(f"{serve().url}/?rules=5e")
    page.fill(
        "[name=object]",
        "The chest has AC 15 and 18 hit points. The door has AC 17 and 30 hit points. "
        "It is concealed.",
    )
    page.click(".room [data-match^=door]")
    page.click("text=Add to S")
    page.wait_for_url("**/scenes/*")
    page.close()
    assert [each.hidden for each in store.scene("S").objects] == [True]
