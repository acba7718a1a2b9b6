"""Pasted text is stored as the phrase that it was read as, and the answer says how."""

import csv
import io

import pytest

from sunderkit import SunderError, games
from sunderkit.scenes import Add, Edit, Hit, ImportSheet, Paste, SetAttacker, write_sheet
from tests.parsing.pasted.samples import CLAW, DOOR, DOOR_PHRASE, GUARDED_ROOM, LONG_ROOM, ROOM

LONG_DOOR = DOOR + " Moss grows on the lintel." * 40
LONG_CLAW = CLAW + " It howls at dusk." * 40


@pytest.fixture
def do(store):
    scene = store.new("Crypt", "5e").id
    return lambda action: store.do(scene, action)


def said(outcome):
    return "\n".join(map(str, outcome.entry.steps))


def names(scene):
    return [each.name for each in scene.objects]


@pytest.mark.parametrize("text", [DOOR, LONG_DOOR])
def test_add_and_edit_keep_the_phrase(do, text):
    do(Add("rope"))
    for outcome in do(Add(text)), do(Edit("rope", text)):
        (door,) = outcome.objects
        assert (door.phrase, door.target.points) == (DOOR_PHRASE, 40)
        assert f"Read as: {DOOR_PHRASE}." in said(outcome)
        assert "needle trap" in said(outcome)


def test_a_typed_phrase_stays_as_typed(do):
    outcome = do(Add("Door; HP 20; AC 15"))
    assert outcome.objects[0].phrase == "Door; HP 20; AC 15"
    assert "Read as" not in said(outcome)
    assert do(SetAttacker("Bron", "2d6+4  Slashing")).scene.attackers[0].text == "2d6+4 Slashing"


@pytest.mark.parametrize("text", [CLAW, LONG_CLAW])
def test_an_attacker_and_a_hit_take_a_stat_line(do, text):
    do(Add("gate, ac 1, hp 500"))
    joined = do(SetAttacker("Wolf", text, on="gate"))
    (wolf,) = joined.scene.attackers
    assert wolf.text == games.game("5e").attack(CLAW).phrase
    for outcome in joined, do(Hit("gate", text)), do(Hit("gate", text, "Wolf", words="advantage")):
        assert said(outcome).count("marked by the moon") == 1
    assert "moon" not in said(do(Hit("gate", by="Wolf")))


@pytest.mark.parametrize("text", [ROOM, LONG_ROOM])
def test_a_room_is_one_change(do, store, text):
    outcome = do(Paste(text, hidden=True))
    assert names(outcome.scene) == ["oak door", "marble statue", "chest"]
    assert all(each.hidden for each in outcome.objects)
    assert "Rope" in said(outcome)
    assert names(store.undo("Crypt").scene) == []


def test_only_some_of_a_room(do):
    assert names(do(Paste(ROOM, only=(3, 1))).scene) == ["oak door", "chest"]
    assert names(do(Paste(ROOM, only=(2,), name="Idol")).scene)[-1] == "Idol"


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (Paste(ROOM, name="Idol"), "is for one object"),
        (Paste(ROOM, only=()), "No object is chosen"),
        (Paste(ROOM, only=(4,)), "from 1 to 3"),
        (Paste("Rain falls. " * 300), "No object in the text"),
        (Paste("x" * 20_001), "20,000"),
        (Paste("door, ac 15, hp 20, treshold 10"), "treshold"),
        (Paste(" "), "empty"),
        (Paste(ROOM, edits={2: "idol, ac 17, hp lots"}), 'number 2, "idol, ac 17, hp lots": "hp'),
        (Paste(ROOM, edits={3: " "}), "number 3.*empty"),
        (Paste(ROOM, only=(1,), edits={2: "rope"}), "not among those to add"),
        (Paste("rope", edits={2: "chain"}), "not among those to add"),
        (Paste(GUARDED_ROOM, attackers=True, edits={4: "2d8 fire"}), "a name, a colon"),
        (Paste(GUARDED_ROOM, attackers=True, edits={4: "Ogre: 2d"}), "number 4"),
        (Paste("Animated armor (AC 18, 33 hp) stands here."), "--only 1"),
        (Paste("The goblin has AC 15 and 7 hit points."), "may be a creature"),
        (Add(ROOM), "oak door, ac 15, hp 18"),
    ],
)
def test_refusals_add_nothing(do, store, action, cause):
    with pytest.raises(SunderError, match=cause):
        do(action)
    assert not store.scene("Crypt").objects


def test_by_default_only_the_sure_objects_are_added_and_the_answer_says_how_to_add_more(do):
    outcome = do(Paste(GUARDED_ROOM))
    assert (names(outcome.scene), outcome.scene.attackers) == (["oak door", "secret hatch"], ())
    assert 'HP 24 from "24 hit points"' in said(outcome)
    assert "--only 3,4" in said(outcome)
    assert said(outcome).count("Bandits") == said(outcome).count("DC 14 Wisdom") == 1
    rest = do(Paste(GUARDED_ROOM, only=(3, 4))).scene
    assert (names(rest)[2:], rest.attackers[0].name) == (["animated armor"], "Ogre")


def test_doubtful_things_and_attackers_are_in_the_same_change(do, store):
    do(SetAttacker("Ogre", "1d4 fire"))
    scene = do(Paste(GUARDED_ROOM, doubtful=True, attackers=True)).scene
    assert names(scene) == ["oak door", "secret hatch", "animated armor"]
    assert [(each.name, each.text[:3]) for each in scene.attackers] == [
        ("Ogre", "1d4"),
        ("Ogre 2", "2d8"),
    ]
    assert len({each.id for each in (*scene.objects, *scene.attackers)}) == 5
    undone = store.undo("Crypt").scene
    assert (names(undone), len(undone.attackers)) == ([], 1)


def test_several_attackers_join_at_once(do):
    troll = GUARDED_ROOM[GUARDED_ROOM.index("### Ogre") :].replace("Ogre", "Troll")
    outcome = do(Paste(f"{GUARDED_ROOM}\n\n{troll}", only=(4, 5)))
    assert outcome.entry.summary == "Ogre and Troll join as attackers."
    assert len({each.id for each in outcome.scene.attackers}) == 2


def test_an_edited_secret_is_hidden_unless_it_is_asked_to_be_visible(do):
    edits = {2: "trapdoor, ac 13, hp 12"}
    door, trapdoor = do(Paste(GUARDED_ROOM, edits=edits)).objects
    assert (door.hidden, trapdoor.hidden, trapdoor.target.points) == (False, True, 12)
    assert not do(Paste(GUARDED_ROOM, only=(2,), edits=edits, hidden=False)).objects[0].hidden
    alone = Paste("The secret hatch has AC 13 and 10 hit points.", edits={1: edits[2]})
    assert do(alone).objects[0].hidden


def test_a_creatures_figures_are_an_objects_only_on_request_or_with_a_warning(do):
    goblin = "The goblin has AC 15 and 7 hit points."
    assert names(do(Paste(goblin, only=(1,))).scene) == ["goblin"]
    assert "may be a creature's" in said(do(Add(goblin)))
    outcome = do(
        Paste("Two bandits (AC 12, 11 hp each) doze against a cider press (AC 14, 35 hp).")
    )
    assert [each.name for each in outcome.objects] == ["cider press"]
    assert "Left out as a creature: Bandits." in said(outcome)


def test_the_command_takes_the_choices(do, sunder, store):
    options = ["--only", "1,3", "--attackers", "--edit", "1", "gate, ac 15, hp 30"]
    sunder.run(["scene", "add", "--scene", "Crypt", "-", *options], input=GUARDED_ROOM)
    scene = store.scene("Crypt")
    assert (names(scene), scene.attackers[0].name) == (["gate", "animated armor"], "Ogre")


def test_show_explains_where_a_pasted_objects_figures_came_from(sunder):
    command = ["show", "-r", "5e", "The hatch has AC 15 and 24 hit points."]
    assert 'HP 24 from "24 hit points"' in sunder.run([*command, "--explain"]).output
    assert " from " not in sunder.run(command).output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_add_from_standard_input(do, sunder, store, encoding):
    result = sunder.run(
        "scene add --scene Crypt -", input=LONG_ROOM.replace("\n", "\r\n").encode(encoding)
    )
    assert "Added oak door, marble statue and chest." in result.output
    assert len(store.log("Crypt")) == 1


def test_standard_input_may_be_a_phrase_but_not_endless(do, sunder):
    assert (
        "Added Irons"
        in sunder.run("scene add --scene Crypt - --name Irons", input="manacles\n").output
    )
    assert "20,000" in sunder.run("scene add --scene Crypt -", input="x" * 500_000).output


@pytest.mark.parametrize(
    "text", [DOOR, LONG_DOOR, "The iron door\nhas AC 19, 40 hp, threshold 10."]
)
def test_a_sheets_cell(do, text):
    sheet = io.StringIO()
    csv.writer(sheet).writerows([["name", "object", "notes"], ["Vault", text, "Locked"]])
    outcome = do(ImportSheet(sheet.getvalue().encode(), "crypt.csv"))
    assert f"Row 2: Read as: {DOOR_PHRASE}." in said(outcome)
    assert DOOR_PHRASE in write_sheet(outcome.scene).decode()


def test_campaign_entries(store, sunder):
    sunder("campaign new Deep -r 5e")
    answer = sunder.run(["campaign", "set", "Deep", "objects", "vault door", LONG_DOOR])
    assert "needle trap" in answer.output
    store.campaigns.set("Deep", "attacks", "rake", LONG_CLAW)
    by_set = store.campaigns.set("Deep", "party", "Wolf.paw", CLAW)
    claw = games.game("5e").attack(CLAW).phrase
    assert by_set.objects == {"vault door": DOOR_PHRASE}
    assert (by_set.attacks, by_set.party) == ({"rake": claw}, {"Wolf": {"paw": claw}})

    file = (
        f'name = "Deep"\nrules = "5e"\n[objects]\n"vault door" = """{LONG_DOOR}"""\n'
        f'[attacks]\nrake = """{LONG_CLAW}"""\n[party.Wolf]\npaw = """{CLAW}"""\n'
    )
    imported = store.campaigns.restore(file.encode(), force=True)
    assert imported == by_set
    assert "needle trap" in imported.remarks[0]
    assert b"needle" not in store.campaigns.export("Deep")
    with pytest.raises(SunderError, match=r"(?s)objects\.hall.*oak door, ac 15"):
        store.campaigns.set("Deep", "objects", "hall", ROOM)
    kept = store.campaigns.keep("Deep", "gate", DOOR, games.game("5e").target(DOOR))
    assert kept.objects["gate"] == DOOR_PHRASE


def test_an_unsure_object_is_left_out_with_what_to_check(do):
    text = "An urn (AC 11, 3 hp) is here.\n\nThe gate has AC 16 and 30 hp. Fire hardly harms it."
    doubt = 'Check whether "Fire hardly harms it" applies to it.'
    outcome = do(Paste(text))
    assert names(outcome.scene) == ["urn"]
    assert f'Not added: number 2, "gate, ac 16, hp 30". {doubt}' in said(outcome)
    assert doubt in said(do(Paste(text, only=(2,))))
