"""Changes, undo and redo in any order, against a model that simply keeps every state."""

import tempfile
from dataclasses import replace
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from sunderkit import InvalidInputError, StorageError, SunderError, scenes

NAMES = st.sampled_from(["Door", "Wall", "Gate"])
OTHER_ACTS = ["lift 20%", "repair 1d4, every 2 rounds", "2x 9, every 3 rounds"]
ACTIONS = st.one_of(
    st.builds(scenes.Add, st.sampled_from(["rope", "thin stone wall, si 9, 3 sections"]), NAMES),
    st.builds(scenes.Hit, NAMES, st.sampled_from([None, "3d10"]), st.just("Bron")),
    st.builds(scenes.Edit, NAMES, st.just("iron chain, 2 sections"), st.none() | NAMES),
    st.builds(scenes.SetAttacker, st.just("Bron"), st.sampled_from(["2d10", "2x 11"]), NAMES),
    st.builds(scenes.SetAttacker, st.just("Mira"), st.sampled_from(OTHER_ACTS), NAMES),
    st.builds(scenes.Try, NAMES, by=st.just("Mira")),
    st.builds(scenes.Wait, st.integers(1, 5)),
    st.builds(scenes.SetRemaining, NAMES, st.integers(0, 30)),
    st.builds(scenes.Try, NAMES, st.just("pick 50%")),
    st.builds(scenes.Work, st.none() | NAMES, st.integers(1, 5), st.none() | st.just("1min")),
    st.builds(scenes.Deadline, st.none() | st.integers(1, 5)),
    st.sampled_from([scenes.NextRound(), scenes.Dismiss("Bron")]),
    *(st.builds(each, NAMES) for each in (scenes.Remove, scenes.Hide, scenes.Open, scenes.Repair)),
)


def contents(scene):
    return scene.clock, scene.objects, scene.attackers


class Night(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.store = scenes.SceneStore(self.folder.name)
        self.past, self.future = [contents(self.store.new("Night", "alacrity"))], []
        self.change(scenes.Add("thin stone wall, si 9, 3 sections", "Wall"))
        self.change(scenes.SetAttacker("Bron", "2d10", "Wall"))

    def teardown(self):
        scene = self.store.scene("Night")
        copy = self.store.restore(self.store.export("Night"), "Copy")
        assert replace(copy, id=scene.id, name=scene.name) == scene
        self.folder.cleanup()

    @rule(action=ACTIONS)
    def change(self, action):
        try:
            outcome = self.store.do("Night", action, rng=Random(len(self.past)))
        except StorageError:
            raise
        except SunderError:
            return
        if outcome.changed:
            self.past, self.future = [*self.past, contents(outcome.scene)], []

    @rule(damage=st.integers(0, 30))
    def hit_the_first_object(self, damage):
        for thing in self.past[-1][1][:1]:
            self.change(scenes.Hit(thing.name, str(damage)))
            layer = thing.target.layers[0]
            on_top = (thing.remaining - 1) % layer + 1 if thing.remaining else 0
            lost = min(on_top, max(0, damage - thing.target.soak))
            assert self.past[-1][1][0].remaining == thing.remaining - lost

    @rule()
    def undo(self):
        self.step(self.store.undo, self.past, self.future, can=len(self.past) > 1)

    @rule()
    def redo(self):
        self.step(self.store.redo, self.future, self.past, can=bool(self.future))

    def step(self, call, source, destination, can):
        if can:
            call("Night")
            destination.append(source.pop())
        else:
            with pytest.raises(InvalidInputError, match="nothing to"):
                call("Night")

    @invariant()
    def agrees_with_the_model(self):
        assert contents(self.store.scene("Night")) == self.past[-1]
        assert len(self.store.log("Night")) == len(self.past) - 1


TestNight = Night.TestCase
TestNight.settings = settings(max_examples=25, stateful_step_count=30)
