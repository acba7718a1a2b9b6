"""Refusing the words of an Epic Path phrase that do not suit its row, or each other."""

from sunderkit.games.epic_path.finding import listed_material
from sunderkit.games.epic_path.phrase import EpicPathPhrase
from sunderkit.games.epic_path.tables import ObjectRow, Tables, say
from sunderkit.parsing.working import Working


def check_words(row: ObjectRow | None, working: Working[EpicPathPhrase], tables: Tables) -> None:
    """Raise a refusal for the first word that cannot apply. `row` is None for a custom object."""
    phrase = working.phrase
    if row and not working.described:
        _check_material(row, phrase, tables)
    if phrase.shutters and row and row.kind != "door":
        raise say.only_doors.refusal("shutters", name=row.name)
    if phrase.wall_works and not (row and row.curtain):
        walls = [phrase.changed(name=each.name) for each in tables.objects.rows if each.curtain]
        raise say.only_curtains.refusal(phrase.wall_works[0], walls, works=phrase.wall_works)
    _check_reinforcement(working, tables)
    _check_defense(phrase)


def _check_material(row: ObjectRow, phrase: EpicPathPhrase, tables: Tables) -> None:
    """A material applies only to a row of its own substance: mithral to metal, say."""
    if not (material := phrase.material):
        return
    substance = tables.solids[material].applies_to
    if substance != row.substance:
        bare = phrase.changed(material=None)
        offers = [bare.changed(reinforced_with=material), bare.changed(inlaid_with=(material,))]
        raise say.wrong_substance.refusal(
            "material", offers, suits=substance, material=material, name=row.name
        )


def _check_reinforcement(working: Working[EpicPathPhrase], tables: Tables) -> None:
    """Only metal or stone can reinforce an object."""
    material = working.phrase.reinforced_with
    if material and listed_material(material, working) not in tables.hard:
        iron = working.phrase.changed(reinforced_with="iron")
        raise say.no_reinforcement.refusal("reinforced_with", [iron], material=material)


def _check_defense(phrase: EpicPathPhrase) -> None:
    """A bearer's defense is the object's DC, so it rules out a typed DC and "unattended"."""
    if phrase.defense is None:
        return
    if isinstance(phrase.dc, int):
        raise say.dc_and_defense.refusal("dc")
    if phrase.unattended:
        attended = str(phrase.changed(unattended=False))
        readings = [attended, phrase.changed(defense=None)]
        raise say.unattended_and_defense.refusal("unattended", readings, former_reading=attended)
