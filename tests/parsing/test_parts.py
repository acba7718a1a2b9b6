"""The parts of a thing, big things by the section, and where figures come from."""

import pytest

from sunderkit import RULES, game
from sunderkit.parsing.everyday.structures import BreakOutcome, Structure
from sunderkit.parsing.everyday.things import __file__ as beside
from sunderkit.parsing.everyday.things import thing_named
from sunderkit.vocabulary.names import words
from sunderkit.vocabulary.tables import read_table

STRUCTURES = read_table(beside, "parts.csv", Structure)
OUTCOMES = read_table(beside, "outcomes.csv", BreakOutcome)


def test_the_tables_name_only_known_things():
    names = [name for row in (*STRUCTURES, *OUTCOMES) for name in row.things]
    assert [name for name in names if not thing_named(words(name))] == []


def test_whatever_is_broken_by_the_section_says_what_a_hole_does():
    holed = {name for row in OUTCOMES if row.when_holed for name in row.things}
    assert {name for row in STRUCTURES if row.section for name in row.things} == holed


@pytest.mark.parametrize("rules", RULES)
def test_every_part_that_is_offered_reads_under_its_own_name(rules):
    chosen = game(rules)
    wholes = [chosen.target(name) for row in STRUCTURES for name in row.things]
    phrases = {part for each in (*wholes, *chosen.catalogue()) for part in each.parts}
    assert len(phrases) > 60
    for phrase in phrases:
        part = chosen.target(phrase)
        assert words(part.name)[-1] == words(phrase)[-1], phrase
        assert not part.parts, phrase


@pytest.mark.parametrize("rules", RULES)
def test_a_part_may_be_named_either_way(rules):
    target = game(rules).target
    assert (
        target("the sails of the galleon") == target("galleon's sails") == target("galleon's sail")
    )


@pytest.mark.parametrize("rules", RULES)
def test_a_part_is_not_made_of_what_its_whole_is(rules):
    target = game(rules).target
    assert target("wooden door's hinges").stats == target("hinge").stats


def test_a_word_about_the_whole_is_not_dropped_in_silence():
    assert '"adamantine" changed nothing' in game("5e").target("adamantine door's hinges").assumed


def test_a_plural_whole_takes_a_bare_apostrophe():
    target = game("pf2").target
    assert target("bronze doors").parts[0] == "bronze doors' lock"
    assert target("bronze doors' lock").stats == target("lock").stats


def test_a_part_takes_its_own_clauses():
    assert game("5e").target("tower's door, hp 77").points == 77


def test_a_printed_part_comes_before_an_estimate():
    sails = game("pf1").target("sails of the warship")
    assert (sails.origin, sails.points) == ("printed", 800)


@pytest.mark.parametrize("rules", RULES)
def test_a_big_thing_is_one_section(rules):
    lighthouse = game(rules).target("lighthouse")
    assert "one section of its wall" in lighthouse.assumed
    assert lighthouse.when_broken.startswith("There is a hole")
    assert len(lighthouse.layers) == 1 or lighthouse.feet


@pytest.mark.parametrize("name", ["toy castle", "pepper mill"])
def test_a_little_thing_is_no_building(name):
    thing = game("5e").target(name)
    assert not thing.parts
    assert "section" not in thing.assumed


@pytest.mark.parametrize(
    ("name", "says"),
    [("water wheel", "grinds"), ("totem pole", "topples"), ("sewer grate", "gap")],
)
def test_a_noun_of_two_words_has_its_own_outcome(name, says):
    assert says in game("5e").target(name).when_broken


def test_a_participle_is_no_misspelling():
    assert game("pf1").target("shuttered window").kind == game("pf1").target("window").kind


def test_a_noun_is_not_taken_for_a_row_that_it_only_describes():
    assert game("pf1").target("wooden tower").kind != "shield"


@pytest.mark.parametrize(
    ("rules", "phrase"), [("pf1", "galley"), ("5e", "longship"), ("5e", "barge, ac 15, hp 90")]
)
def test_a_printed_or_typed_total_is_for_the_whole(rules, phrase):
    ship = game(rules).target(phrase)
    assert "section" not in ship.assumed
    assert ship.when_broken == "It sinks."


@pytest.mark.parametrize(
    ("phrase", "origin"),
    [
        ("iron door", "printed"),
        ("iron door, 4 in thick", "adapted"),
        ("iron door, hp 9", "adapted"),
        ("gilded harp", "estimated"),
        ("harp, hardness 2, hp 9", "custom"),
    ],
)
def test_an_answer_says_where_its_figures_come_from(phrase, origin, sunder):
    assert game("pf1").target(phrase).origin == origin
    assert f"({origin}):" in sunder(["show", "-r", "pf1", phrase])


def test_compare_finds_the_weak_point(sunder):
    answer = sunder('compare -r pf1 "iron door" --parts --by "2d6+12 greatsword"')
    assert "iron door's hinges" in answer.splitlines()[0].lower()
    assert "iron door's lock" in answer.lower()


def test_compare_refuses_parts_of_a_thing_with_none(sunder):
    refusal = sunder.run("compare -r pf1 rope --parts --by 2d6")
    assert refusal.exit_code
    assert "no parts" in refusal.output


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("bridge over the river", "bridge over the river's pillar"),
        ("bridge of glass", "bridge of glass's pillar"),
    ],
)
def test_words_after_the_noun_leave_a_thing_its_parts(name, part):
    assert part in game("alacrity").target(name).parts
    assert game("alacrity").target(part).name == part
