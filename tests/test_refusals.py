"""Every refusal is short, whatever was typed."""

from collections.abc import Callable, Iterator
from random import Random

import pytest

import sunderkit
from sunderkit import SunderError, scenes

MOST_TYPED = 80
MOST_SAID = 210

OBJECTS = (
    *("door", "strong wooden door", "iron", "wall", "oak and iron chest", "dor", "zorblax", "lock"),
    *("enchanted", "fireproof", "not", "huge", "tiny", "jailer's shield", "wielded longsword"),
    *("hp 20", "hp-5", "ac 15", "soak 3", "si +4", "dc 30", "hardnes 5", "durability 0", "12"),
    *("made of cheese", "made of mithral", "immune to sarcasm", "vulnerable to fire", "3 sections"),
    *("2 ft thick", "9 furlongs thick", "with ramparts", "reinforced with glue", "defense 20"),
    *("that the duke's grandmother left behind", "has AC 15 and 20 hit points.", "(AC 17)", "+1"),
    *("of the northern watchtower", "stone statue", "pick dc 15", "arcane lock", "portcullis"),
)
ACTS = (
    *("2d6+3", "14", "1d8+4 +7", "12/9/14", "slashing", "fire", "siege", "greataxe", "longsword"),
    *("+7 to hit", "to hit", "+30", "catapult", "3x", "critical", "crit 19", "advantage", "ranged"),
    *("pick 60%", "force +5", "force - d20+3", "pick 22", "dc 20", "crowbar", "repair", "then"),
    *("every 7 sec", "every fortnite", "every", "fireball", "level 12", "2 siege", "3 points"),
    *("8d6+2d6 fire", "12 and 14", "3× 2d10", "999d999", "(", "d", "-", "adamantine", "sunder"),
    *("with the duke's ceremonial warhammer", "zorblax", "nat 20", "striking", "ignore soak"),
)
TIMES = ("overnight", "1d4", "hours", "3", "1.5", "sec", "999999 weeks", "until the guards return")
NAMES = ("the door of the northern watchtower", "cell", "door", "zorblax", "Mira", "guard", "2")


def typed(rng: Random, pieces: tuple[str, ...]) -> str:
    """A few of the pieces in a row."""
    text = rng.choice(pieces)
    for _ in range(rng.randrange(7)):
        longer = text + rng.choice((" ", ", ")) + rng.choice(pieces)
        text = longer if len(longer) <= MOST_TYPED else text
    return text


def attempts(rules: str, rng: Random) -> list[Callable[[], object]]:
    """One call of each kind that takes text, with random text."""
    game = sunderkit.game(rules)
    door, attack = game.target("door"), game.attack(game.examples.total)
    return [
        lambda: game.target(typed(rng, OBJECTS)),
        lambda: game.act(typed(rng, ACTS)),
        lambda: game.attack(typed(rng, ACTS)),
        lambda: game.way(typed(rng, ACTS)),
        lambda: sunderkit.assess(door, [attack], within=typed(rng, TIMES)),
        lambda: sunderkit.assess(door, [attack], stakes=typed(rng, NAMES)),
        lambda: sunderkit.game(typed(rng, NAMES)),
    ]


def action(rng: Random) -> scenes.Action:
    """A scene's action, with random text."""
    name, act, time = typed(rng, NAMES), typed(rng, ACTS), typed(rng, TIMES)
    return rng.choice(
        [
            scenes.Add(typed(rng, OBJECTS), count=2),
            scenes.Edit("cell", typed(rng, OBJECTS)),
            scenes.Hit(name, "5"),
            scenes.Hit("cell", act, by="Mira"),
            scenes.Hit("cell", by="Mira", words=act),
            scenes.Try("cell", act, by="Mira"),
            scenes.SetAttacker(name, act, on="cell"),
            scenes.Work("cell", time, typed(rng, TIMES)),
            scenes.Deadline(time),
        ]
    )


def refusals(rules: str, store: scenes.SceneStore, rounds: int) -> Iterator[SunderError]:
    rng = Random(7)
    scene = store.new(f"Keep in {rules}", rules).id
    store.do(scene, scenes.Add("door", "Cell door"))
    store.do(scene, scenes.Add("door", "Door of the eastern watchtower", count=12))
    store.do(scene, scenes.SetAttacker("Mira", sunderkit.game(rules).examples.total, on="cell"))

    def in_scene() -> None:
        store.do(scene, action(rng), rng=Random(1))
        store.undo(scene)

    for attempt in [*attempts(rules, rng), in_scene] * rounds:
        try:
            attempt()
        except SunderError as refusal:
            yield refusal


@pytest.mark.parametrize("rules", sunderkit.RULES)
def test_a_refusal_is_one_short_line(rules, tmp_path):
    messages = [*map(str, refusals(rules, scenes.SceneStore(tmp_path), 100))]
    assert len(messages) > 300
    assert [each for each in messages if len(each) > MOST_SAID or "\n" in each] == []


def test_a_long_message_abridges_its_offers_and_keeps_every_reading():
    rest = "chest of the northern watchtower of the old duke of the marches"
    with pytest.raises(SunderError) as refusal:
        sunderkit.game("5e").target(f"oak iron {rest}")
    assert [each.text for each in refusal.value.offers] == [f"oak {rest}", f"iron {rest}"]
    assert str(refusal.value).endswith('Write "oak chest...", or "iron chest...".')
    assert str(refusal.value).count("watchtower") == 1


def test_a_message_does_not_quote_the_input_again_if_its_cause_does():
    with pytest.raises(SunderError) as refusal:
        sunderkit.game("5e").attack("zorblax")
    assert str(refusal.value).count("zorblax") == 1
