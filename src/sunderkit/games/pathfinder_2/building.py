"""Working out a second edition object's figures from its phrase."""

import re
from dataclasses import replace

from sunderkit.damage.target import Traits
from sunderkit.games.pathfinder_2.estimates import FORMS, estimate
from sunderkit.games.pathfinder_2.objects import FORCING_A_LOCK, Pathfinder2Target, names_portcullis
from sunderkit.games.pathfinder_2.phrase import Pathfinder2Phrase
from sunderkit.games.pathfinder_2.tables import (
    FOR_THE_LIVING,
    HIGHEST_RANK,
    ROWS_BY_RULING,
    ObjectRow,
    Tables,
    rulings,
    say,
)
from sunderkit.parsing.working import Working
from sunderkit.vocabulary.names import folded


def build_target(working: Working[Pathfinder2Phrase], tables: Tables) -> Pathfinder2Target:
    """Start from a row or a custom object, then apply its material, lock and typed figures."""
    _set_weapon_runes_apart(working)
    row, precious = _find_row(working, tables)
    phrase = working.phrase
    if row:
        _start_from_row(row, working)
    else:
        working.start_custom(tables, say.no_change())
    if row and precious:
        _apply_precious_material(precious, row.form, working, tables)
    elif phrase.grade:
        raise say.only_precious.refusal("grade", materials=tables.special)
    _add_reinforcing_rune(working, tables)
    _heighten(row, working)
    runes = [each for each in (phrase.potency, phrase.striking) if each]
    if runes and not phrase.has_required_figures:
        working.add_line(say.weapon_runes(runes=runes))
    if phrase.thickness and not working.described:
        working.pass_over_thickness(say.no_thickness)
    successes = _add_lock(working, tables) or (row.successes if row else None)
    _apply_typed_figures(working)
    until_broken = _is_through_when_broken(working)
    weaknesses = tuple(dict.fromkeys((*(row.weakness if row else ()), *phrase.weakness)))
    if phrase.except_adamantine:
        working.add_line(say.except_adamantine(types=phrase.except_adamantine))
    return Pathfinder2Target.from_working(
        working,
        Traits(immune=_immunities(row, phrase, weaknesses)),
        weaknesses=weaknesses,
        resistances=(*phrase.resistant,),
        except_adamantine=(*phrase.except_adamantine,),
        until_broken=until_broken,
        has_own_bt=phrase.bt is not None,
        is_unsound=_is_unsound(row, working),
        is_portcullis=names_portcullis(working.name),
        is_force=bool(row and row.is_force),
        is_indestructible=bool(row and row.is_indestructible),
        successes=successes,
        brief_forms=working.brief_forms(say),
    )


def _set_weapon_runes_apart(working: Working[Pathfinder2Phrase]) -> None:
    """Take "+1 striking" out of the name that is looked up. A custom object's name keeps it."""
    phrase = working.phrase
    if phrase.name and not phrase.has_required_figures:
        lead = tuple(pair for pair in phrase.lead if pair[0] not in ("potency", "striking"))
        working.phrase = replace(phrase, lead=lead)


def _find_row(
    working: Working[Pathfinder2Phrase], tables: Tables
) -> tuple[ObjectRow | None, str | None]:
    """The row that the phrase means, or None if it is custom, and any precious material.

    A lock's quality ("good lock") and a material alone ("thin adamantine") are names too.
    """
    name = folded(working.phrase.name)
    if (lock := re.fullmatch(r"(\w+) lock", name)) and lock[1] in tables.locks:
        working.phrase = replace(working.phrase, name="lock", lock=lock[1])
    bare = re.fullmatch(r"(thin )?(.*?)( thin item| item| structure)?", name)
    if bare and bare[2] in tables.special and not working.phrase.has_required_figures:
        form = FORMS[0] if bare[1] else (bare[3] or "item").strip()
        plain = (row for row in tables.materials if row.substance == tables.special[bare[2]])
        return replace(next(plain), name=name, form=form), bare[2]
    row = working.find(tables, estimate, lambda name, t: name.as_plain(t.special, t.made_of))
    typed = working.parsed_name.special_of(tables.special) if working.parsed_name else None
    listed = working.described.description.row if working.described else row
    return row, typed or (listed.precious if isinstance(listed, ObjectRow) else None) or None


def _start_from_row(row: ObjectRow, working: Working[Pathfinder2Phrase]) -> None:
    """Take the row's figures, and say which part they are for and which ruling they rest on."""
    if row.main_part and not working.phrase.has_required_figures:
        working.assume(say.main_part(part=row.main_part))
    working.start_from(row)
    if row.is_indestructible:
        working.add_line(say.indestructible())
    if not working.is_estimate and not working.phrase.has_required_figures:
        for ruling in (each for each, names in ROWS_BY_RULING.items() if row.name in names):
            working.follow(ruling)


def _add_reinforcing_rune(working: Working[Pathfinder2Phrase], tables: Tables) -> None:
    """Raise a shield's Hardness and Hit Points, as far as its rune's limits."""
    if not (grade := working.phrase.reinforcing):
        return
    if working.phrase.has_required_figures:
        working.add_line(say.rune_in_figures())
    elif working.kind != "shield":
        working.add_line(say.rune_needs_shield())
    else:
        rune, hardness, hp = tables.runes[grade], working["hardness"], working["hp"]
        hardness = max(hardness, min(hardness + rune.hardness, rune.most_hardness))
        hp = max(hp, min(hp + rune.hp, rune.most_hp))
        line = say.reinforced(**vars(rune), new_hardness=hardness, new_hp=hp)
        working.needs_starting_line = True
        working.add_line(line, hardness=hardness, hp=hp)
        if grade == "greater":
            working.follow(rulings["greater-rune"], is_decisive=False)


def _heighten(row: ObjectRow | None, working: Working[Pathfinder2Phrase]) -> None:
    """Give what a spell made the Hit Points of the typed rank, or else say which rank it is."""
    rank = working.phrase.rank
    if not row or not row.rank:
        if rank is not None:
            working.add_line(say.no_rank())
    elif rank is None:
        if row.rank_step and working.phrase.hp is None:
            working.add_line(say.lowest_rank(rank=row.rank))
    elif not row.rank <= rank <= HIGHEST_RANK:
        raise say.bad_rank.refusal("rank", name=row.name, least=row.rank, most=HIGHEST_RANK)
    else:
        steps = (rank - row.rank) // row.rank_step if row.rank_step else 0
        hp = working["hp"] + steps * row.hp_per_step
        working.add_line(say.heightened(rank=rank, hp=hp), hp=hp)


def _apply_precious_material(
    material: str, form: str, working: Working[Pathfinder2Phrase], tables: Tables
) -> None:
    """Take the figures of a precious material, in the typed grade or else its lowest."""
    rows = [row for row in tables.precious if row.material == material]
    form = form if any(row.form == form for row in rows) else "item"
    grades = {row.grade: row for row in rows if row.form == form}
    if (grade := working.phrase.grade or next(iter(grades))) not in grades:
        raise say.no_such_grade.refusal("grade", material=material, grades=grades)
    row, is_weakened = grades[grade], working.described and working.described.weakened_by
    hp = row.hp // 2 if is_weakened else row.hp
    thing = "an item" if form == "item" else f"a {form}"
    line = say.precious(grade=grade, material=material, form=thing, hardness=row.hardness, hp=hp)
    working.add_line(line, hardness=row.hardness, hp=hp, bt=row.bt)
    working.substance = material
    if (material, form, grade) == ("darkwood", "buckler", "high"):
        working.follow(rulings["darkwood-buckler"])
    if not working.phrase.grade and len(grades) > 1:
        working.follow(rulings["grade"])


def _add_lock(working: Working[Pathfinder2Phrase], tables: Tables) -> int | None:
    """Set the pick DC of a typed lock, and give the successes that it takes to pick."""
    if not (quality := working.phrase.lock):
        return None
    dc, successes = tables.locks[quality]
    working.add_line(say.lock(quality=quality, dc=dc, successes=successes), pick_dc=dc)
    return successes


def _apply_typed_figures(working: Working[Pathfinder2Phrase]) -> None:
    """Apply the typed figures, and those that follow from them.

    An untyped BT stays at half the Hit Points. The DC to force it is the highest that applies.
    """
    phrase, figures = working.phrase, working.figures
    if figures.get("bt"):
        figures["bt"] = working["hp"] // 2
    if phrase.stuck:
        working.add_line(
            say.stuck(dc=phrase.stuck), break_dc=max(phrase.stuck, figures.get("break_dc") or 0)
        )
    working.apply_typed()
    if phrase.hp is not None and phrase.bt is None and figures.get("bt"):
        half = working["hp"] // 2
        working.follow(rulings["half"], is_decisive=half != figures["bt"])
        figures["bt"] = half
    figures["bt"] = figures.get("bt") or None
    if (figures["bt"] or 0) >= working["hp"] > 0:
        raise say.bt_too_high.refusal("bt", bt=figures["bt"], hp=working["hp"])
    if (lock := figures.get("pick_dc")) is not None and not isinstance(phrase.break_dc, int):
        dc = max(lock + FORCING_A_LOCK, figures.get("break_dc") or 0)
        working.add_line(say.forcing_a_lock(dc=dc), break_dc=dc)


def _is_through_when_broken(working: Working[Pathfinder2Phrase]) -> bool:
    """Whether breaking it is enough, as the working then says. A wall must be destroyed."""
    until = working.phrase.until or ("destroyed" if working.kind == "wall" else "broken")
    if bt := working.figures.get("bt"):
        working.add_line((say.until_broken if until == "broken" else say.until_destroyed)(bt=bt))
    elif working.phrase.until == "broken":
        raise say.never_broken.refusal("until")
    return until == "broken"


def _immunities(
    row: ObjectRow | None, phrase: Pathfinder2Phrase, weaknesses: tuple[str, ...]
) -> tuple[str, ...]:
    """Every object's immunities and the row's, less those it is weak to, and any typed ones."""
    weak_to = {each.split()[0] for each in weaknesses}
    listed = (*FOR_THE_LIVING, *(row.immune if row else ()))
    usual = (each for each in listed if each not in weak_to)
    return tuple(dict.fromkeys((*usual, *phrase.immune)))


def _is_unsound(row: ObjectRow | None, working: Working[Pathfinder2Phrase]) -> bool:
    """Whether it is so weak that any tool will do, even if it is a stone wall."""
    is_flimsy = working.described and working.described.description.build == "flimsy"
    return bool(is_flimsy or (row and row.is_unsound))
