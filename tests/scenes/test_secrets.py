"""What is called secret comes in hidden, and the players' names give nothing away."""

import pytest

from sunderkit.games import RULES
from sunderkit.scenes import Add, Edit, ImportSheet, Paste, Reveal, players_names, write_sheet

FIGURES = "has AC 15 and 18 hit points."
DOOR, CHEST = "stone door (AC 17, 40 hit points)", "steel chest (AC 19, 30 hit points)"


@pytest.fixture
def apply(store):
    store.new("S", "5e")
    return lambda action: store.do("S", action)


def hidden(outcome):
    return [each.hidden for each in outcome.scene.objects]


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (Add("secret door"), True),
        (Add("Concealed iron door"), True),
        (Add("chest", "Hidden cache"), True),
        (Add(f"The door {FIGURES} It is concealed by ivy."), True),
        (Paste(f"The door {FIGURES} It is concealed by ivy."), True),
        (Add("door", hidden=True), True),
        (Add("secret door", hidden=False), False),
        (Add("desk", "Secretary's desk", notes="A hidden key"), False),
        (Add(f"The door {FIGURES} It is not hidden."), False),
    ],
)
def test_one_object(apply, action, expected):
    outcome = apply(action)
    assert hidden(outcome) == [expected]
    assert (", hidden" in outcome.entry.summary) == expected


def test_the_command_says_why_and_takes_an_explicit_word(sunder):
    sunder("scene new S -r pf1")
    assert 'for the word "secret"' in sunder.prose('scene add "secret door"')
    sunder('scene add "secret door" --visible')
    sunder("scene add door --hidden")
    sunder.expect("scene show", {"objects": [{"hidden": each} for each in (True, False, True)]})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"The chest {FIGURES} The secret door {FIGURES} The statue {FIGURES}", "-H-"),
        (f"The chest {FIGURES} It is hidden under straw. The door {FIGURES}", "H-"),
        (f"A chest stands by a secret door. The chest {FIGURES} The door {FIGURES}", "-H"),
        (f"The chest {FIGURES} The door {FIGURES} The chest is well hidden.", "H-"),
        (f"The statue {FIGURES} Hidden behind it is a door. The door {FIGURES}", "-H"),
        (f"The statue {FIGURES} It faces a door, concealed by ivy. The door {FIGURES}", "-H"),
        (f"The oak door {FIGURES} It faces the secret door. The secret door {FIGURES}", "-H"),
        (f"The oak door {FIGURES} It is a secret door. The secret door {FIGURES}", "HH"),
        (f"The oak door {FIGURES} The door is concealed. The iron door {FIGURES}", "H-"),
        ("Chest\nAC 15, HP 18\n\nDoor (concealed)\nAC 17, HP 30\n\nIdol\nAC 17, HP 9", "-H-"),
        ("chest\nsecret door\nrope", "-H-"),
        ("The north door is iron (AC 19, 60 hp). A secret door is stone (AC 17, 90 hp).", "-H"),
        ("The wall (AC 17, 90 hp) conceals a door (AC 15, 20 hp).", "-H"),
        ("A tapestry hides an iron door (AC 19, 60 hp).", "H"),
        ("The wall (AC 17, 90 hp) conceals a trap.", "-"),
        (f"There is a hidden drawer in the desk. The desk {FIGURES} The drawer {FIGURES}", "-H"),
        (f"Behind the altar (AC 17, 90 hp) the cultists have hidden a {CHEST}.", "-H"),
        (f"The idol {FIGURES} A {DOOR} and a {CHEST} are both hidden behind it.", "-HH"),
        (f"Hidden behind the tapestry are a {DOOR} and a {CHEST}. The idol {FIGURES}", "HH-"),
        (f"A {DOOR} and a {CHEST} are here. Both are concealed by an illusion.", "HH"),
    ],
)
def test_each_object_in_a_room_goes_by_what_is_said_of_it(apply, text, expected):
    assert hidden(apply(Paste(text))) == [each == "H" for each in expected]


def test_a_room_takes_an_explicit_word(apply):
    assert hidden(apply(Paste("chest\nsecret door", hidden=False))) == [False, False]


def test_a_house_entry_for_a_secret_door(store):
    store.campaigns.new("The Hidden Coast", "5e")
    for name, text in {"bookcase": "secret door", "shelf": "bookcase", "gate": "door"}.items():
        store.campaigns.set("The Hidden Coast", "objects", name, text)
    phrases = ("bookcase", "old shelf", "gate")
    scene = store.new("S", "The Hidden Coast", actions=[Add(each) for each in phrases])
    assert [each.hidden for each in scene.objects] == [True, True, False]
    assert players_names(store.do("S", Reveal("bookcase")).scene)[scene.objects[0].id] != "Door 1"


def test_a_sheet_shows_a_secret_only_by_a_word_and_exports_that(apply, store):
    sheet = b"object,hidden\nsecret door,\nsecret door,-\nsecret door,no\ndoor,\ndoor,yes\n"
    outcome = apply(ImportSheet(sheet, "prep.csv"))
    assert hidden(outcome) == [True, True, False, False, True]
    store.new("Again", "5e")
    again = store.do("Again", ImportSheet(write_sheet(outcome.scene), "again.csv"))
    assert hidden(again) == hidden(outcome)
    assert hidden(apply(ImportSheet(b"object\nhidden chest\n", "bare.csv")))[-1]


@pytest.mark.parametrize("change", [{"object": "secret door"}, {"new_name": "Concealed exit"}])
def test_an_edit_that_makes_a_secret_hides_it(apply, change):
    apply(Add("stone wall", "North"))
    outcome = apply(Edit("North", **change))
    assert players_names(outcome.scene) == {}
    assert "It is now hidden." in outcome.entry.summary


def test_a_secret_that_was_shown_stays_in_view_when_edited(apply):
    apply(Add("secret door", "North", hidden=False))
    assert hidden(apply(Edit("North", "secret door, hp 50"))) == [False]


@pytest.mark.parametrize("rules", RULES)
def test_the_players_name_is_what_a_thing_looks_like(store, rules):
    phrases = ("ring of invisibility", "staff", "wand", "statue, door", "gate, door", "longsword")
    scene = store.new("S", rules, actions=[Add(each) for each in phrases])
    objects = [f"Object {number}" for number in range(1, 5)]
    assert list(players_names(scene).values()) == [*objects, "Door 1", "Weapon 1"]


def test_the_terminal_gives_the_players_name_in_play(sunder):
    sunder("scene new S -r 5e")
    sunder("scene add chest --name Chest --count 3")
    sunder('scene hide "Chest 1"')
    assert "The players call it Chest 1." in sunder.prose('scene hit "Chest 2" 5')


def test_a_pasted_secret_stays_one_as_a_phrase_and_as_a_house_entry(store):
    store.campaigns.new("K", "5e")
    pasted = f"The door {FIGURES} It is concealed by ivy."
    entry = store.campaigns.set("K", "objects", "way out", pasted).objects["way out"]
    assert entry == "door, ac 15, hp 18, secret"
    scene = store.new("S", "K", actions=[Add("way out"), Add(entry), Add("door, concealed")])
    assert [each.hidden for each in scene.objects] == [True] * 3


def test_reading_a_changed_entry_again_hides_a_new_secret(store):
    store.campaigns.new("K", "5e")
    store.campaigns.set("K", "objects", "niche", "wooden door")
    store.new("S", "K", actions=[Add("niche")])
    store.campaigns.set("K", "objects", "niche", "secret door")
    assert hidden(store.do("S", Edit("niche", reread=True))) == [True]
