"""What holds a Pathfinder object shut: being stuck or locked, a lock, a bar and spells."""

from sunderkit.games.pathfinder.objects import SPELLS
from sunderkit.games.pathfinder.phrase import PathfinderPhrase
from sunderkit.games.pathfinder.tables import ObjectRow, Tables, say
from sunderkit.parsing.working import Working

ARCANE_LOCK_ALONE = 20  # The pick DC where there is no other lock.


def apply_stuck_or_locked(row: ObjectRow, working: Working[PathfinderPhrase]) -> None:
    """Take the break DC of a stuck or locked door from the table of doors."""
    phrase = working.phrase
    if phrase.stuck and phrase.locked:
        raise say.stuck_and_locked.refusal("locked")
    state, door_dc = ("stuck", row.stuck_dc) if phrase.stuck else ("locked", row.locked_dc)
    has_typed_dc = isinstance(phrase.break_dc, int)
    if not (phrase.stuck or phrase.locked):
        if door_dc and not has_typed_dc:
            working.add_line(say.plain_door())
    elif door_dc:
        working.add_line(say.door_table(state=state, dc=door_dc), break_dc=door_dc)
    elif not has_typed_dc:
        if working.described or row.kind == "container":
            working.add_line(say.shut_as_it_is(state=state))
        elif not (phrase.locked and _has_pick_dc(working)):
            raise say.not_in_door_table.refusal(state, state=state, name=row.name)


def add_lock_and_bar(working: Working[PathfinderPhrase], tables: Tables) -> None:
    """A lock's quality sets the pick DC, and a door's bar sets the break DC."""
    phrase = working.phrase
    if phrase.lock:
        dc = tables.locks[phrase.lock]
        working.add_line(say.lock(quality=phrase.lock, dc=dc), pick_dc=dc)
    if working.kind == "door" and (phrase.bar or phrase.barred):
        bar = phrase.bar or "wooden"
        line = say.bar if phrase.bar else say.bar_assumed
        # A castle's gate is harder to burst than any bar, so a bar does not lower its DC.
        if (working.figures.get("break_dc") or 0) > max(tables.bars.values()):
            working.add_line(say.stronger_than_bar())
        else:
            working.add_line(line(bar=bar, dc=tables.bars[bar]), break_dc=tables.bars[bar])
    elif phrase.bar or (phrase.barred and working.row):  # A custom "barred window" is just a name.
        raise say.only_doors.refusal("bar" if phrase.bar else "barred")


def add_arcane_lock_to_pick_dc(working: Working[PathfinderPhrase]) -> None:
    """Arcane lock raises a lock's pick DC, and gives one to a door or container with no lock.

    If it has a lock of unknown DC, the working only says so.
    """
    if not working.phrase.arcane_lock:
        return
    if working.figures.get("pick_dc") is not None:
        working.add_bonus("arcane lock", pick_dc=SPELLS["arcane lock"])
    elif working.phrase.locked or (working.row and working.row.has_lock):
        working.add_line(say.lock_unknown())
    elif working.kind in ("door", "container"):
        working.add_line(say.arcane_lock_alone(dc=ARCANE_LOCK_ALONE), pick_dc=ARCANE_LOCK_ALONE)


def add_spell_to_break_dc(working: Working[PathfinderPhrase]) -> bool:
    """Add arcane lock or hold portal to the break DC, and say whether either was added.

    The two do not stack. A word that needs a break DC is refused if the object has none, and is
    not a thing for which one is estimated.
    """
    states = () if working.described else ("stuck", "locked")
    cast = spells_on(working.phrase)
    said = [*(key for key in states if getattr(working.phrase, key)), *cast]
    if said and working.figures.get("break_dc") is None:
        if working.is_lockable or ({*said} <= {"arcane lock", "locked"} and _has_pick_dc(working)):
            return False
        raise say.no_break_dc.refusal("break_dc", words=said)
    if cast:
        why = say.larger_spell(spell=cast[0]) if cast[1:] else cast[0]
        working.add_bonus(why, break_dc=SPELLS[cast[0]])
    return bool(cast)


def spells_on(phrase: PathfinderPhrase) -> list[str]:
    """The spells that hold it shut, the larger first."""
    return [spell for spell in SPELLS if getattr(phrase, spell.replace(" ", "_"))]


def _has_pick_dc(working: Working[PathfinderPhrase]) -> bool:
    phrase, row = working.phrase, working.row
    return phrase.pick_dc is not None or bool(phrase.lock or (row and row.pick_dc))
