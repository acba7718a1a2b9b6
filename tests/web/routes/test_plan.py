"""Plan takes every act that the command does, from wherever the job has got to."""

from html import unescape

import pytest

import sunderkit
from sunderkit.model.ways import Way
from sunderkit.odds import wording

WALL = "castle curtain wall with buttresses, 15 ft thick"


def plan(serve, rules, phrase, **form):
    return serve().http.get("/parts/plan", params={"rules": rules, "object": phrase} | form).json()


@pytest.mark.parametrize(
    ("rules", "phrase", "acts", "within"),
    [
        ("epic-path", WALL, ["3x +55 siege, every 30min"], "3 days"),
        ("epic-path", "palisade", ["+22 siege, every 1h", "repair 1, every 1d"], "2 days"),
        ("epic-path", "palisade", ["+22 siege, every 1h", "repair 1d6, every 1h"], "2 days"),
        ("pf1", "strong wooden door", ["1d8+6 slashing", "force +5"], "4"),
    ],
)
def test_its_answer_is_the_librarys(serve, rules, phrase, acts, within):
    game = sunderkit.game(rules)
    odds = sunderkit.assess(game.target(phrase), map(game.act, acts), within=within)
    answer = plan(serve, rules, phrase, attack=acts, within=within, catalogue=True)
    assert answer["errors"] == []
    for line in (wording.headline(odds), *wording.party_working(odds)):
        assert line in unescape(answer["html"])


def test_a_siege_is_charted_by_the_clock(serve):
    html = plan(serve, "epic-path", WALL, attack="3x +55 siege, every 30min")["html"]
    assert "The chance by time" in html
    assert "Round" not in html


def test_a_way_alone_has_an_answer(serve):
    assert "15% a try" in plan(serve, "pf1", "good wooden door", way="force +0")["html"]


@pytest.mark.parametrize(
    ("form", "field", "index"),
    [
        ({"attack": ["+30 siege", "lockpick +5"]}, "attack", 1),
        ({"attack": "+30 siege, every 1h", "pace": "10min"}, "pace", 0),
    ],
)
def test_a_refusal_stands_by_its_field(serve, form, field, index):
    errors = plan(serve, "epic-path", WALL, **form)["errors"]
    assert [(each["field"], each["index"]) for each in errors] == [(field, index)]


@pytest.mark.parametrize(
    ("rules", "phrase", "act", "so_far"),
    [
        ("alacrity", "strong wooden door", "2d10", {"remaining": 9}),
        ("pf1", "strong wooden door", "force +5", {"remaining": 9}),
        ("pf2", "wooden door, good lock", "pick +19", {"successes": 3}),
        ("pf2", "stuck wooden door", "force +3", {"jammed": True}),
    ],
)
def test_the_odds_are_from_here_for_an_act_and_for_another_way(rules, phrase, act, so_far):
    game = sunderkit.game(rules)
    target, act = game.target(phrase), game.act(act)
    ways = [act] if isinstance(act, Way) else []
    odds = sunderkit.assess(target, [act], within=2, ways=ways, **so_far)
    assert odds.chance == sunderkit.time_to_break(target, [act], **so_far).within(2)
    assert odds.chance != sunderkit.assess(target, [act], within=2).chance
    assert [each.chance for each in odds.alternatives] == pytest.approx([odds.chance] * len(ways))


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"hit": ["3", "oops"]}, "Hit 2 cannot be made"),
        ({"hit": ["0"] * 201}, "200 hits at most"),
        ({"damage": "-3"}, "no number"),
    ],
)
def test_a_bad_address_names_its_fault(serve, more, cause):
    asked = {"rules": "alacrity", "object": "rope"} | more
    assert cause in serve().http.get("/parts/tally", params=asked).json()["html"]


def test_a_called_attack_roll_is_refused_at_its_box(serve):
    answer = plan(serve, "5e", "chain", attack="17 to hit, 11 slashing")
    assert "Give the bonus" in str(answer["errors"])


@pytest.mark.parametrize("total", ["force 22", "force +5", "repair 10", "18 to hit"])
def test_a_refused_hit_names_no_command_and_leaves_the_quoting_to_the_page(serve, total):
    asked = {"rules": "5e", "object": "chain", "total": total}
    answer = serve().http.get("/parts/hit", params=asked)
    assert answer.status_code == 422
    assert answer.json()["detail"].startswith("That is")
    assert '"scene' not in answer.json()["detail"]
