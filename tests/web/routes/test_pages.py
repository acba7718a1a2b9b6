"""Every page renders, whatever state a scene or a question is in."""

import re
from typing import get_args

import pytest

import sunderkit
from sunderkit import scenes
from sunderkit.web.routes.screen_pages import ObjectForm

every_game = pytest.mark.parametrize("rules", sunderkit.RULES)


@every_game
def test_a_scenes_pages_after_each_kind_of_change(serve, store, rules):
    http, examples = serve().http, sunderkit.game(rules).examples
    store.new("Night", rules)
    for action in (
        scenes.Add(examples.objects[2]),
        scenes.SetAttacker("Idle", examples.attacks[0]),
        scenes.SetAttacker("Feeble", "0", on=1),
        scenes.Deadline(1),
        scenes.Hit(1, by="Feeble"),
        scenes.Gather(1),
        scenes.NextRound(),
        scenes.Hide(1),
        scenes.SetAttacker("Masons", "repair 2, every 1h", on=1),
        scenes.SetAttacker("Climber", "climb +0 dc 30, every 2 rounds", on=1),
        scenes.Work(duration="3h"),
        scenes.Wait("2d"),
        scenes.Try(1, "climb 100%"),
        scenes.SetRemaining(1, 0),
        scenes.Add(examples.objects[0], count=70),
    ):
        scene = store.do("Night", action).scene
        parts = [f"objects/1/{form}" for form in ("odds", *get_args(ObjectForm))]
        parts += ["attackers/new", *(f"attackers/{each.id}" for each in scene.attackers)]
        for path in (
            "/scenes/1",
            "/scenes/1/log",
            "/scenes/1/cards",
            "/api/scenes/1",
            "/",
            "/scenes",
        ):
            assert http.get(path).status_code == 200, (action, path)
        for part in parts:
            assert http.get(f"/parts/{part}?scene=1").status_code == 200, (action, part)
    assert "11 more" in http.get("/parts/board?scene=1").text


@every_game
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"attack": "0", "way": "pick 0%"},
        {"attack": "9999"},
        {"within": "1", "chance": "100", "catalogue": "true"},
        {"within": "10000000", "chance": "1", "stake": "plot", "way": ["pick 9%"] * 5},
    ],
)
def test_a_question_has_an_answer(serve, rules, changes):
    examples = sunderkit.game(rules).examples
    form = {"rules": rules, "object": examples.objects[0], "attack": examples.attacks} | changes
    html = serve().http.get("/parts/objects/0/odds", params=form).text
    assert not any(re.findall(r'<p class="error" role="alert">(.*?)</p>', html))
    assert re.search(r'<p class="verdict \w+"', html)


@pytest.mark.parametrize(
    ("play", "said", "correction"),
    [
        (scenes.Hit(1, "99 sunder"), "is broken", scenes.Repair(1)),
        (scenes.Hit(1, "99 sunder"), "is broken", scenes.SetRemaining(1, 2)),
        (scenes.Hit(1, "80 sunder"), "is broken", scenes.Edit(1, "huge cage door")),
        (scenes.Try(1, "pick 100%"), "is open", scenes.Close(1)),
    ],
)
def test_a_cards_last_result_has_its_round_and_is_never_out_of_date(
    serve, store, play, said, correction
):
    def latest():
        page = http.get("/parts/board?scene=1").text
        return re.search(r'class="latest".*?>(.*?)</div>', page, re.DOTALL)[1]

    http = serve().http
    store.new("Night", "epic-path")
    for action in (scenes.Add("cage door", "Gate"), play, scenes.NextRound(), scenes.Hide(1)):
        store.do(1, action)
    assert said in latest()
    assert "Round 1" in latest()
    store.do(1, correction)
    assert said not in latest()
    assert "Round 1" not in latest()
    store.undo(1)
    assert said in latest()
