"""Many heavy walls, many names in one hit, and long lists."""

import re
from importlib import import_module

import pytest

from sunderkit import AmbiguousNameError, naming
from sunderkit.effort import Budget
from sunderkit.scenes import Add, Deadline, Edit, Hit, SetAttacker, outlook, outlooks

budgeting = import_module("sunderkit.scenes.outlook")  # The package's `outlook` is the function.

WALLS = 8


@pytest.fixture
def siege(store, monkeypatch):
    """Heavy walls and then a door, with a budget that has room for only some of the walls."""
    monkeypatch.setattr(budgeting, "_SCENE_WORK", 1.5e8)
    budgeting._attempt.cache_clear()
    store.use(store.new("Siege", "epic-path").id)
    store.do(1, Deadline(40_000))
    walls = [f"natural stone, durability {600 - n}, 500 ft thick" for n in range(WALLS)]
    for number, phrase in enumerate([*walls, "sturdy wood door"]):
        store.do(1, Add(phrase, f"Job {number}"))
        store.do(1, SetAttacker(f"Crew {number}", "4x +35 sunder", on=f"Job {number}"))
    return store.scene(1)


def work_of(calculation):
    budgeting._attempt.cache_clear()
    meter = Budget(float("inf"))
    with meter.attempt():
        calculation()
    return meter.used


def test_a_scene_has_one_budget_and_a_light_object_keeps_its_odds(siege):
    shared = outlooks(siege)
    *walls, door = shared.values()
    assert (door.over_budget, door.chance) == (False, pytest.approx(1))
    assert [each.over_budget for each in (walls[0], walls[-1])] == [True, False]
    for thing in siege.objects:
        odds, alone = shared[thing.id], outlook(siege, thing)
        assert not alone.over_budget
        if odds.over_budget:
            assert (odds.mean, odds.median) == (alone.mean, None)
            assert odds.chance in (None, alone.chance)
            assert "left out" in odds.summary
        else:
            assert odds == alone
    heaviest = work_of(lambda: outlook(siege, siege.objects[0]))
    assert work_of(lambda: outlooks(siege)) < budgeting._SCENE_WORK + 2 * heaviest


def test_what_is_remembered_does_not_change_the_answer(siege):
    first = outlooks(siege)
    assert outlooks(siege) == first
    for thing in siege.objects:
        outlook(siege, thing)
    assert outlooks(siege) == first


def test_text_json_api_and_page_leave_out_the_same_objects(siege, sunder, serve):
    http, view = serve().http, sunder.json("scene show")
    left_out = sum(each["outlook"]["over_budget"] for each in view["objects"])
    assert 0 < left_out < WALLS
    assert http.get("/api/scenes/1").json() == view
    assert sunder.prose("scene show").count("left out") == left_out
    assert http.get("/scenes/1").text.count("left out") == left_out
    assert "Even odds" in http.get("/parts/board", params={"scene": 1, "find": "job 0"}).text


@pytest.fixture
def town(store):
    store.use(store.new("Town", "epic-path").id)
    return store.do(1, Add("natural stone", "Wall", count=300)).scene


def test_each_name_is_read_once_however_many_are_hit(town, store, monkeypatch):
    read, name_key = [], naming.name_key
    monkeypatch.setattr(naming, "name_key", lambda name: read.append(name) or name_key(name))
    names = [each.name for each in town.objects]
    assert len(store.do(1, Hit(names[0], "47 sunder", also=tuple(names[1:]))).objects) == 300
    assert len(read) == 600


def test_a_beginning_must_be_unique_and_an_exact_name_wins(town):
    assert town.object("wall 30").name == "Wall 30"
    with pytest.raises(AmbiguousNameError, match=r"29\d more"):
        town.object("wal")


def card(http, id_):
    return re.search(rf'<article id="object-{id_}".*?</article>', http.get("/scenes/1").text, re.S)[
        0
    ]


def test_the_page_stays_small_after_a_hit_on_many(town, store, serve):
    http = serve().http
    before = len(http.get("/scenes/1").text)
    store.do(1, Hit(1, "47 sunder", also=tuple(range(2, 301))))
    assert len(http.get("/scenes/1").text) < before + 30_000
    assert "299 other objects" in card(http, 2)
    assert card(http, 2).count("47 against") == 1
    assert http.get("/scenes/1/log").text.count("47 against") == 300


def test_a_card_shows_its_own_part_even_under_a_new_name(store, serve):
    http = serve().http
    store.new("Yard", "alacrity")
    for name, soak in (("Crate", 1), ("Gate", 5)):
        store.do(1, Add(f"box, soak {soak}, si 20", name))
    store.do(1, Hit("Gate", "14", also=("Crate",)))
    store.do(1, Edit("Gate", new_name="Portal"))
    assert re.findall(r"20 → \d+", card(http, 1)) == ["20 → 7"]
    assert re.findall(r"20 → \d+", card(http, 2)) == ["20 → 11"]
    store.do(1, Hit("Crate", "99"))
    store.do(1, Hit("Crate", "6", also=("Portal",)))
    assert "Crate is already" in card(http, 1)
    assert "Crate" not in card(http, 2)
    assert "11 → 10" in card(http, 2)


def test_a_list_lines_up_wide_letters_and_wraps_a_long_name(store, sunder):
    for name in ("門の夜", "long " * 20 + "night"):
        store.new(name, "5e")
    listed = sunder("scene list", env={"COLUMNS": "80"})
    assert re.sub(r"[\d-]{10} \d\d:\d\d", "DATE", listed).splitlines() == [
        "Scene".ljust(56) + "Game  Changed",
        "門の夜" + " " * 50 + "5e    DATE",
        ("long " * 11).ljust(56) + "5e    DATE",
        "long " * 9 + "night",
    ]


def test_the_page_for_an_army_lists_its_turns_only_once(store, serve):
    army = [SetAttacker(f"Orc {n}", "1d8 slashing", on=1 + n % 10) for n in range(200)]
    store.new("Siege", "pf1", actions=[Add("iron door", count=10), *army])
    http = serve().http
    store.do(1, Hit(1, "0"))
    turns = re.search(r'data-turns="(.*?)"', http.get("/scenes/1").text)[1]
    assert len(turns) < 50_000
