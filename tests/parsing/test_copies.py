"""A count in an object's text."""

import pytest

import sunderkit

COUNTED = {
    "3 stone idols": (3, "stone idol"),
    "three chests, locked": (3, "chest, locked"),
    "Two oak doors": (2, "oak door"),
    "3x crate": (3, "crate"),
    "3 × crates": (3, "crate"),
    "crate x3": (3, "crate"),
    "2x 3 ft thick wall": (2, "3 ft thick wall"),
    "a pair of doors": (2, "door"),
    "a pair of marble statues": (2, "marble statue"),
    "a dozen barrels of ale": (12, "barrel of ale"),
    "4 manacles": (4, "manacles"),
    "2 double doors": (2, "double door"),
    "5 shelves": (5, "shelf"),
    "2 axes": (2, "axe"),
    "2 boxes hp 4": (2, "box hp 4"),
    "2 idols (AC 17, HP 20)": (2, "idol (AC 17, HP 20)"),
    "1 door": (1, "door"),
}
SINGLE = (
    *("3 ft thick wall", "3 ft thick walls", "10 foot pole", "2 in plank", "2 in planks"),
    *("+1 longsword", "10 x 10 wall", "two handed swords", "two-handed swords", "3 legged stools"),
    *("50 gallon barrels", "a pair of manacles", "a pair of boots", "one way door", "3 chest"),
    *("Seven Sisters, ac 15, hp 30", "Two guards flank the doors (AC 15, 18 hit points)."),
)


@pytest.mark.parametrize(("text", "copies"), COUNTED.items())
def test_a_count_is_parted_from_the_text_for_one(text, copies):
    assert sunderkit.game("5e").object_parser.copies(text) == copies


@pytest.mark.parametrize("text", SINGLE)
def test_a_measure_a_set_and_a_title_are_no_count(text):
    assert sunderkit.game("5e").object_parser.copies(text) is None


@pytest.mark.parametrize("rules", sunderkit.RULES)
def test_outside_a_scene_the_figures_are_for_one_and_say_so(sunder, rules):
    game = sunderkit.game(rules)
    assert game.target("3 stone idols").figures == game.target("stone idol").figures
    assert "for one of the 3" in sunder.prose(f"show -r {rules} '3 stone idols'")


def names(sunder):
    return [each["name"] for each in sunder.json("scene show")["objects"]]


def test_a_scene_adds_the_copies_and_refuses_a_second_count(sunder):
    sunder("scene new Shrine -r pf1")
    sunder("scene add '2 stone idols' --count 2")
    assert "Keep one" in sunder.refusal("scene add '2 stone idols' --count 3")
    assert names(sunder) == ["stone idol 1", "stone idol 2"]


def test_a_sheet_takes_the_count_from_the_phrase_unless_its_own_is_one(sunder, tmp_path):
    sheet = tmp_path / "room.csv"
    sheet.write_text("name,object,count\nIdol,two stone idols,\nHoard,three chests,1\n")
    sunder("scene new Shrine -r 5e")
    assert "Row 3: its count is 1" in sunder.prose(["scene", "import", str(sheet)])
    assert names(sunder) == ["Idol 1", "Idol 2", "Hoard"]
