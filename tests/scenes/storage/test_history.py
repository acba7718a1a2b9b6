"""One object's part of an entry that is about several."""

import msgspec
import pytest

from sunderkit.scenes import Add, Edit, Hit, SetAttacker, Work
from sunderkit.scenes.storage.history import read_entry


@pytest.fixture
def yard(store):
    boxes = [Add("box, soak 1, si 200", name) for name in ("Crate", "Gate", "Chest")]
    crew = [SetAttacker("Ann", "5", on="Gate"), SetAttacker("Bob", "9", on="Chest")]
    store.new("Yard", "alacrity", actions=[*boxes, *crew])
    store.do("Yard", Hit("Crate", "999"))
    return store


def without_object_fields(entry):
    """The entry as release 0.2.0 stored it."""
    data = msgspec.json.decode(msgspec.json.encode(entry))
    del data["by_object"]
    for blow in data["blows"]:
        del blow["object_id"]
    return read_entry(msgspec.json.encode(data))


@pytest.mark.parametrize("action", [Hit("Crate", "6", also=("Gate", "Chest")), Work(duration=2)])
def test_an_old_entry_gives_the_same_parts_as_a_new_one(yard, action):
    outcome = yard.do("Yard", action)
    old = without_object_fields(outcome.entry)
    parts = [outcome.entry.part_about(each).working for each in outcome.objects]
    assert parts == [old.part_about(each).working for each in outcome.objects]
    assert all(parts)
    assert parts[0] != parts[1]


def test_a_renamed_object_keeps_its_part_of_a_hit_that_missed_out_another(yard):
    yard.do("Yard", Hit("Crate", "6", also=("Gate",)))
    scene = yard.do("Yard", Edit("Gate", new_name="Portal")).scene
    hit = yard.log("Yard")[-2]
    crate, portal = (hit.part_about(scene.object(name)) for name in ("Crate", "Portal"))
    assert (crate.lines, crate.blows) == (("Crate is already broken, so nothing changes.",), ())
    assert (portal.lines, [blow.strike.remaining for blow in portal.blows]) == ((), [195])
