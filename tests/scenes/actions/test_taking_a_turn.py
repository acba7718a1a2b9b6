"""The one box on a card: what its text is, and whose."""

from random import Random

import pytest

from sunderkit import RULES, SunderError
from sunderkit.scenes import Add, Hit, NextRound, Remove, SetAttacker, SetUp, TakeTurn, Try
from sunderkit.scenes.actions.change import Context

# For each game: a door with a lock, Bron's maul and Mira's picks.
TABLES = {
    "alacrity": ("strong wooden door, si 90", "2d10 blunt", "pick 60%"),
    "epic-path": ("solid iron door, pick dc 20", "+28 sunder", "lockpick +7"),
    "5e": ("iron door, hp 90, pick dc 20", "+7 to hit, 2d6+3 bludgeoning", "pick +7"),
    "pf1": ("iron door, pick dc 20", "2d6+3 bludgeoning", "lockpick +7"),
    "pf2": ("iron door, good lock", "2d6+3 bludgeoning", "pick +7"),
}
every_game = pytest.mark.parametrize("rules", RULES)
FORCING_IS_A_TRY = ["5e", "pf1", "pf2"]


class Table:
    """A damaged door, a party of Bron and Mira, and a mason who is no member."""

    def __init__(self, store, rules):
        door, maul, picks = TABLES[rules]
        store.campaigns.new("K", rules)
        store.campaigns.set("K", "party", "Bron.maul", maul)
        store.campaigns.set("K", "party", "Mira.picks", picks)
        actions = [Add(door, "Door"), SetUp("Door", damage=6), SetAttacker("Mason", "repair 2")]
        self.store, self.scene = store, store.new("S", "K", actions=actions)

    def do(self, action):
        outcome = self.store.do("S", action, rng=Random(1))
        self.scene = outcome.scene
        return outcome.entry

    def turn(self, text, shown=None, **more):
        return TakeTurn("Door", text, otherwise=shown and self.scene.attacker(shown).id, **more)

    def tried(self, action):
        return action.apply(self.scene, Context(Random(1)))

    def reads(self, text, shown=None, **more):
        """The sort of act and who makes it, once the change has shown that the intent is true."""
        turn = self.turn(text, shown, **more)
        kind, who, _ = turn.intent(self.scene)
        change = self.tried(turn)
        assert bool(change.blows) == (kind == "hit")
        assert ("regains" in change.summary) == (kind == "repair")
        assert change.summary.startswith(who.name if who else "Door")
        return kind, who and who.name

    def refusal(self, text, shown=None, **more):
        with pytest.raises(SunderError) as caught:
            self.tried(self.turn(text, shown, **more))
        return caught.value


@pytest.fixture
def table(store, rules):
    return Table(store, rules)


@every_game
@pytest.mark.parametrize("text", ["18", None])
def test_a_bare_number_or_a_roll_is_for_what_is_in_hand(table, text):
    for name, kind in [("Bron", "hit"), ("Mira", "try"), ("Mason", "repair")]:
        assert table.reads(text, name) == (kind, name)
    assert table.reads("18") == ("hit", None)


@every_game
def test_it_does_what_the_action_of_that_sort_does(table):
    for name, action in [("Bron", Hit("Door", "58", "Bron")), ("Mira", Try("Door", "58", "Mira"))]:
        turn, plain = table.tried(table.turn("58", name)), table.tried(action)
        assert (turn.summary, turn.after.objects) == (plain.summary, plain.after.objects)


@every_game
def test_a_name_or_an_entry_wins_over_whoever_is_shown(table):
    said = {
        ("try", "Mira"): ["Mira 18", "picks 18", "18 picks", "pick 18", "Mira picks the lock, 18"],
        ("hit", "Bron"): ["maul", "14 maul", "maul 14", "Bron 14", "I hit with my maul for 14"],
        ("repair", "Mason"): ["Mason 5"],
    }
    for expected, texts in said.items():
        for text in texts:
            for shown in (None, "Bron", "Mira", "Mason"):
                assert table.reads(text, shown) == expected, (text, shown)


@pytest.mark.parametrize("rules", FORCING_IS_A_TRY)
def test_a_check_as_people_say_it_is_a_try_whatever_is_in_hand(table):
    for text in ("force 22", "22 athletics", "22 to force it", "force 22, nat 20", "force +5"):
        for shown in (None, "Bron", "Mira", "Mason"):
            assert table.reads(text, shown) == ("try", shown), text
    assert "Say what 22 was rolled for" in str(table.refusal("check 22", "Bron"))
    for text in ("check 22", "18, nat 20", "9 plus 7", "d20+7", "+7"):
        assert table.reads(text, "Mira") == ("try", "Mira"), text
    assert table.reads("2d6 fire", "Mira") == ("hit", "Mira")


@pytest.mark.parametrize("rules", ["epic-path"])
def test_a_sunder_roll_is_a_hit_even_if_it_is_called_a_check(table):
    for text in ("check 52", "52 check", "force 52", "52 athletics"):
        assert table.reads(text, "Bron") == ("hit", "Bron"), text
        assert table.tried(table.turn(text, "Bron")).blows[0].strike.points == 2
    assert table.reads("force 52", "Mason") == ("hit", "Mason")
    said, plain = (table.turn(f"{each}, nat 20", "Bron") for each in ("force 52", "52"))
    assert table.tried(said).after == table.tried(plain).after


@pytest.mark.parametrize("rules", ["pf1"])
def test_a_pick_is_a_weapon_after_its_total_and_a_try_before_it(table):
    table.do(SetAttacker("Dain", "1d6+4 heavy pick"))
    assert table.reads("14 pick", "Dain") == ("hit", "Dain")
    assert table.reads("pick 22", "Dain") == ("try", "Mira")
    assert table.reads("pick 22", by="Dain") == ("try", "Dain")


@pytest.mark.parametrize("rules", ["5e"])
def test_who_acts_is_asked_if_it_is_in_doubt(table, store):
    store.campaigns.set("K", "party", "Mira.maul", "2d6 bludgeoning")
    table.scene = store.scene("S")
    assert "Bron and Mira each have one" in str(table.refusal("14 maul", "Mason"))
    assert table.reads("14 maul", "Mira") == ("hit", "Mira")
    assert "but Mira is chosen" in str(table.refusal("Bron 14", by="Mira"))
    assert "Add what Mira rolled" in str(table.refusal("Mira"))


@pytest.mark.parametrize("rules", ["5e"])
def test_a_ticked_word_goes_to_a_try_or_is_set_aside_aloud(table):
    def lines(text, shown):
        return table.tried(table.turn(text, shown, words="advantage, fire")).lines

    for text in (None, "picks", "pick +3"):
        assert "2d20kh1" in lines(text, "Mira")[0]
        assert lines(text, "Mira")[-1] == "Set aside, as no use to this try: fire."
    assert lines("18", "Mira")[-1] == "Set aside, as no use to this try: advantage and fire."
    assert lines("3", "Mason")[-1] == "Set aside, as no use to this repair: advantage and fire."
    table.do(table.turn(None, "Mira", words="advantage"))
    assert table.scene.attacker("Mira").way.aids == ()


@every_game
def test_a_miss_by_someone_who_holds_a_way_in_is_a_failed_try(table):
    for text in ("miss", "fails", "Mira missed", "She failed!", "that's a failure"):
        assert table.reads(text, "Mira") == ("try", "Mira"), text
        change = table.tried(table.turn(text, "Mira"))
        assert change.summary.startswith("Mira tries: Door holds")
        assert "No total was given, so it counts as an ordinary failure." in change.lines
        assert change.after.objects == table.scene.objects
        assert not change.after.attacker("Mira").swings_left(1)
    assert table.reads("miss", "Bron") == ("hit", "Bron")
    assert table.reads("I swing and miss", "Mira") == ("hit", "Mira")


@every_game
def test_a_total_with_advantage_is_the_check_of_someone_who_holds_a_way_in(table):
    bare = table.tried(table.turn("18", "Mira"))
    for text in ("18 advantage", "18 with advantage", "advantage, 18"):
        assert table.reads(text, "Mira") == ("try", "Mira"), text
        change = table.tried(table.turn(text, "Mira"))
        assert change.after == bare.after
        assert change.lines == (*bare.lines, "Set aside, as no use to this try: advantage.")
    assert table.turn("18 advantage", "Bron").intent(table.scene).kind == "hit"


@pytest.mark.parametrize("rules", ["alacrity", *FORCING_IS_A_TRY])
def test_a_tapped_type_wins_over_the_weapons_for_that_act(table):
    held = table.scene.attacker("Bron").attack
    for text in (None, "14", "maul", "14 maul", "14 longsword"):
        change = table.tried(table.turn(text, "Bron", words="fire"))
        assert " fire" in change.blows[0].strike.attack, text
        assert "Set aside" not in str(change.lines)
        assert change.after.attacker("Bron").attack == held
    typed = table.tried(table.turn("14 blunt", "Bron", words="fire"))
    assert "Set aside, as no use to this swing: fire." in typed.lines


@every_game
def test_a_repair_by_anyone_stops_at_the_full_figure(table):
    assert table.reads("repair 5", "Bron") == ("repair", "Bron")
    assert "1 point or more" in str(table.refusal("0", "Mason"))
    table.do(table.turn("repair 4"))
    assert table.scene.object("Door").damage == 2
    table.do(table.turn("50", "Mason"))
    assert table.scene.object("Door").damage == 0


@pytest.mark.parametrize("rules", ["alacrity"])
def test_an_entry_is_taken_in_hand_and_to_the_object_in_one_change(table, store):
    store.campaigns.set("K", "party", "Bron.wire", "pick 5%")
    table.do(Add("thick stone wall", "Wall"))
    table.do(TakeTurn("Wall", "3", "Bron"))
    before = table.scene
    assert before.place_of(before.attacker("Bron")) == "Wall"
    assert "nothing called" in str(table.refusal("90", by="Bron", using="2d6"))
    assert "whose entry" in str(table.refusal("90", using="wire"))
    assert table.do(table.turn("90", by="Bron", using="wire")).summary.startswith("Bron tries")
    bron = table.scene.attacker("Bron")
    assert (bron.in_hand, table.scene.place_of(bron)) == (["wire"], "Door")
    assert store.undo("S").scene.attackers == before.attackers


def test_a_second_called_shot_goes_to_the_second_engine(store):
    engines = [SetAttacker(name, "+40 siege, every 30min", on=1) for name in ("Ram", "Onager")]
    store.new("S", "epic-path", actions=[Add("brick wall, 20 ft thick"), *engines, NextRound()])
    shots = [store.do("S", TakeTurn(1, "41", otherwise="next")).entry for _ in range(3)]
    assert [each.summary.split()[0] for each in shots] == ["Ram", "Onager", "Ram"]


@pytest.mark.parametrize("rules", ["5e"])
@pytest.mark.parametrize(
    ("text", "shown", "correction", "acts"),
    [
        ("14 slashng", "Bron", "14 slashing", ("hit", "Bron")),
        ("14 advantge", "Bron", "14", ("hit", "Bron")),
        ("14 advantge", "Mira", "14", ("try", "Mira")),
        ("forse 22", "Bron", "force 22", ("try", "Bron")),
        ("Mira forse 22", "Bron", "Mira force 22", ("try", "Mira")),
        ("14 mauk", "Bron", "14 maul", ("hit", "Bron")),
        ("maul, fier", "Mira", "Bron +7 to hit, 2d6+3 bludgeoning", ("hit", "Bron")),
    ],
)
def test_a_correction_is_a_whole_turn_of_the_same_persons(table, text, shown, correction, acts):
    assert [each.text for each in table.refusal(text, shown).corrections] == [correction]
    assert table.reads(correction, shown) == acts


@every_game
def test_a_refusal_names_no_command_flag_or_id(table):
    texts = ["18 to hit", "14 for 3 rounds", "wibble", "nat 20", "I got 5", "", "9" * 5000]
    said = []
    for text, shown in ((text, shown) for text in texts for shown in (None, "Mira", "Mason")):
        try:
            table.tried(table.turn(text, shown))
        except SunderError as refusal:
            said.append(str(refusal))
    door = table.scene.object("Door").id
    table.do(Remove(door))
    with pytest.raises(SunderError, match="It may have been removed") as gone:
        table.tried(TakeTurn(door, "3"))
    assert len(said) >= 12
    for message in (*said, str(gone.value)):
        assert not any(each in message for each in ("--", '"scene ', "sunder list", " id "))
