"""The top box, and the card that it shows for an object that is not stored."""

import re

import pytest

import sunderkit
from sunderkit import limits
from sunderkit.scenes import Add, Hit, SetAttacker
from sunderkit.web.routes.screen_pages import ObjectForm


@pytest.mark.parametrize("rules", sunderkit.RULES)
def test_a_preview_has_the_figures_and_every_dialog_and_stores_nothing(screen, store, rules):
    game = sunderkit.game(rules)
    phrase = game.examples.objects[0]
    assert " · ".join(game.target(phrase).figures) in screen.top_box(phrase, rules=rules).text
    for form in ObjectForm.__args__:
        assert screen.part(f"objects/0/{form}", rules=rules, object=phrase).text
    assert store.scenes() == []


def test_the_scenes_own_object_is_offered_first_and_a_new_one_gets_a_free_name(screen, store):
    actions = [Add("strong wooden door"), Add("rope"), Hit(1, "14")]
    scene = store.new("S", "alacrity", actions=actions)
    found = screen.top_box("strong wooden door", scene=1)
    assert (found.values("data-offer"), "data-meant" in found.html) == (["1"], True)
    assert "In the scene: 16 of 25 Or a new one: Strong wooden door 2" in found.text
    assert "25 of 25" in found.text
    assert store.scene(1) == scene


def test_a_full_scene_says_so_and_still_offers_its_own(screen, store, monkeypatch):
    store.new("S", "alacrity", actions=[Add("rope", count=2)])
    monkeypatch.setattr(limits, "OBJECTS", 2)
    found = screen.top_box("rope", scene=1)
    assert "2 objects at most" in found.text
    assert (sorted(found.values("data-offer")), found.values("data-object")) == (["1", "2"], [])


def test_the_party_has_the_ids_that_the_new_scene_will_give_it(screen, store, coast):
    html = screen.top_box("rope", rules=coast).html
    shown = re.findall(r'name="by" value="(\d+)" data-name="(.*?)"', html)
    assert shown == [(str(each.id), each.name) for each in store.new("S", coast).attackers]
    asked = {"rules": coast, "object": "rope", "text": "Mira 9", "otherwise": shown[0][0]}
    assert screen.http.get("/parts/objects/0/intent", params=asked).json()["name"] == "Mira"


@pytest.mark.parametrize(
    ("rules", "phrase", "types"),
    [
        ("alacrity", "orb, made of glass, soak 0, si 1, vulnerable to cold", {"cold"}),
        ("5e", "vial, ac 10, hp 1, resistant to fire", {"fire", "poison", "psychic"}),
        ("pf1", "vial, hardness 0, hp 1", {"fire", "cold"}),
    ],
)
def test_a_fragile_object_still_has_the_types_that_matter(screen, rules, phrase, types):
    def taps(text):
        html = screen.top_box(text, rules=rules).html
        return set(re.findall(r'data-word-pattern="(\w+)" data-type><span>', html))

    assert types <= taps(phrase) == taps(re.sub(r"(si|hp) 1", r"\1 900", phrase))
    assert "slashing" not in taps(phrase)


@pytest.mark.parametrize(
    ("rules", "typed", "corrections"),
    [
        ("pf1", "door, hardnes 5", ["door, hardness 5"]),
        ("alacrity", "door, hardnes 5", ["door, soak 5", "door, si 5", "door"]),
        ("5e", "3 chests, wibble, hp 9", ["3x chest, hp 9"]),
        ("alacrity", "strnog wooden door, locked", ["strong wooden door, locked"]),
    ],
)
def test_each_correction_is_a_whole_text_that_gives_a_card(screen, rules, typed, corrections):
    assert screen.top_box(typed, rules=rules).values("data-match") == corrections
    for text in corrections:
        assert screen.top_box(text, rules=rules).values("data-object") == ["0"]


@pytest.mark.parametrize("total", ["18 to hit", "14 for 3 rounds"])
def test_a_refused_turn_names_no_command(screen, store, total):
    store.new("S", "5e", actions=[Add("chain")])
    answer = screen.http.post("/api/scenes/1/turn", json={"name": 1, "text": total})
    assert answer.status_code == 422
    assert not re.search(r'"scene|--', answer.json()["detail"])


def test_a_refused_turn_has_its_cause_apart_from_its_buttons(screen, store):
    store.new("S", "5e", actions=[Add("chain")])
    refusal = screen.http.post("/api/scenes/1/turn", json={"name": 1, "text": "9 fier"}).json()
    assert refusal["cause"] == '"fier" may be a slip for "fire".'
    assert refusal["offers"] == [{"text": "9 fire", "meaning": ""}]


def test_hostile_text_stays_text_in_every_part(screen, store):
    markup = "<img src=x>\"' onx='1"
    store.campaigns.new("K", "alacrity")
    store.campaigns.set("K", "party", "Bron.maul", "2d10")
    phrase = f"{markup}, soak 1, si 9"
    actions = [Add(phrase, markup, notes=markup), SetAttacker(markup, "1d4", on=markup)]
    thing = store.new("S", "K", actions=actions).objects[0].id
    fields = ("attack", "way", "route", "within", "pace", "chance", "stake", "hit", "damage")
    parts = [
        screen.part("board", scene=1, find=markup),
        screen.top_box(phrase, scene=1),
        screen.top_box(f"door, {markup}", scene=1),
        screen.top_box("rope", scene=1, hit=markup),
        *(screen.odds(thing, scene=1, **{field: markup}) for field in fields),
        *(screen.part(f"objects/{thing}/{form}", scene=1) for form in ObjectForm.__args__),
    ]
    for part in parts:
        assert "&lt;img" in part.html
        assert not re.search(r"<img|onx='", part.html)
