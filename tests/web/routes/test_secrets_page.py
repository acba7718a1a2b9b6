"""Secrets and stored figures, through the API, the cards and the top box."""

import re
from html import unescape
from urllib.parse import urlencode

from sunderkit.scenes import Add, Hide
from sunderkit.web.pages.question import Question


def test_the_api_hides_a_secret_unless_told_not_to(http):
    for more, expected in [({}, True), ({"hidden": None}, True), ({"hidden": False}, False)]:
        answer = http.post("/api/scenes/1/add", json={"object": "secret door"} | more).json()
        assert answer["objects"][0]["hidden"] is expected


def test_a_card_gives_the_players_name_for_a_copy_while_they_can_see_it(store, serve):
    scene = store.new("S", "5e", actions=[Add("chest", "Chest", 3), Add("door", "Exit")])
    store.do("S", Hide("Chest 1"))
    http = serve().http
    assert "The players see “" not in http.get(f"/scenes/{scene.id}").text
    store.set_table(scene.id)
    page = http.get(f"/scenes/{scene.id}").text
    assert page.count("The players see “") == 2
    assert "The players see “Chest 1”" in page


def test_a_card_keeps_its_stored_figures_in_its_odds_its_form_and_its_link(store, serve):
    store.campaigns.new("K", "alacrity")
    store.campaigns.set("K", "objects", "sun gate", "gate, soak 4, si 90")
    store.new("S", "K", actions=[Add("sun gate", damage=40)])
    store.campaigns.set("K", "objects", "sun gate", "gate, soak 4, si 30")
    http = serve().http
    assert "Soak 4, SI 90" in http.get("/parts/objects/1/odds?scene=1&attack=2d10").text
    assert "si 90" in http.get("/parts/objects/1/edit?scene=1").text
    shared = http.get("/parts/objects/1/share?scene=1").text
    link = Question.of(unescape(re.search(r'data-link="/\?(.*?)"', shared)[1]))
    preview = http.get(f"/parts/find?{link}&{urlencode({'box': 'top', 'typed': link.object})}")
    assert "50 of 90" in re.sub(r'<span class="when-shut">/|<.*?>', "", preview.text)


def test_the_top_box_adds_a_secret_chosen_from_a_room_hidden(store, serve, browser):
    store.new("S", "5e")
    page = browser.new_page()
    page.goto(f"{serve().url}/scenes/1")
    page.fill(
        "#object",
        "The chest has AC 15 and 18 hit points. The door has AC 17 and 30 hit points. "
        "It is concealed.",
    )
    page.get_by_label("Add 1: chest").uncheck()
    page.click("#add-room")
    page.wait_for_selector("#object-1")
    page.close()
    assert [each.hidden for each in store.scene("S").objects] == [True]
