"""Reading Epic Path's object phrases and attacks."""

import re
from dataclasses import replace

from sunderkit.damage.types import PHYSICAL, SHORT_TYPES, WEAPONS
from sunderkit.dice import D20, Expression, parse_typed
from sunderkit.errors import InvalidInputError
from sunderkit.games.epic_path import tables
from sunderkit.games.epic_path.attacks import EpicPathAttack
from sunderkit.games.epic_path.target import KINDS
from sunderkit.reading.clauses import (
    THICKNESS,
    Clause,
    Values,
    any_of,
    figure,
    kind_clause,
    read_phrase,
    take_words,
)
from sunderkit.reading.modifiers import Modifier, forms
from sunderkit.reading.units import LENGTH, read_feet
from sunderkit.text import did_you_mean, quote, whole

MODIFIERS = (
    Modifier("Size", "{}", "of the creatures it was built for", tuple(tables.SIZES), leads=True),
    Modifier("Material", "{}", "on its own substance only", tuple(tables.SOLIDS), leads=True),
    Modifier("Thickness", "{} thick", "walls and ground: a layer for each 5 ft", example="10 ft"),
    Modifier("Reinforced with", "reinforced with {}", "half the bonuses", tables.REINFORCEMENTS),
    Modifier("Inlaid with", "inlaid with {}", "changes nothing", tables.INLAYS),
    Modifier("DC", "dc {}", "replaces the figure", example="30"),
    Modifier("Durability", "durability {}", "replaces the figure", example="12"),
    Modifier("Bearer's defense", "defense {}", "attended: that DC, Durability 1", example="27"),
    Modifier("Kind", "{}", "what Broken means", KINDS),
    Modifier("Shutters", "shutters", "a door with 2 less Durability"),
    Modifier("Buttresses", "with buttresses", "curtain walls: +5 DC, +5 Durability"),
    Modifier("Ramparts", "with ramparts", "curtain walls: +10 DC, +20 Durability"),
    Modifier("Needs Sunder", "needs sunder", "only a Sunder weapon harms it"),
)
ATTACK_WORDS = (
    Modifier("Sunder weapon", "sunder", "it has the Sunder quality"),
    Modifier("Siege weapon", "siege", "it has the Sunder quality, and may have an area"),
    Modifier("GM allows it", "allowed", "no Sunder weapon is needed"),
    Modifier("Take 10", "take 10", "10 in place of the d20"),
    Modifier("No naturals", "no naturals", "a natural 1 or 20 is a plain roll"),
    Modifier("Natural roll", "nat {}", "after a total: 20 adds 5, and 1 fails", ("20", "1")),
    Modifier("Breaker's size", "{}", "the size of the hole", tuple(tables.SIZES)),
    Modifier("Siege area", "siege, area {}", "the size of the hole in a wall", example="10 ft"),
    Modifier("Direct damage", "siege damage", "the number is points dealt, with no check"),
)

_MATERIAL = rf"({any_of(name for name in tables.MATERIALS if not name.isalpha())}|\w+)"
_OBJECT_CLAUSES = (
    THICKNESS,
    figure("dc", "(?:sunder )?dc"),
    figure("durability", "durability"),
    figure("defense", "(?:maneuver )?defen[sc]e"),
    Clause("material", f"made (?:of|from) {_MATERIAL}", str),
    Clause("reinforced_with", f"reinforced with {_MATERIAL}", str),
    Clause(
        "inlaid_with",
        rf"inlaid with ((?:cold iron|\w+)(?: and (?:{any_of(tables.INLAYS)}))*)",
        lambda names: tuple(names.split(" and ")),
        repeats=True,
    ),
    Clause("buttresses", r"(?:(?<=with )|(?<=and )|(?<=, ))buttress(?:es)?"),
    Clause("ramparts", r"(?:(?<=with )|(?<=and )|(?<=, ))ramparts?"),
    Clause("needs_sunder", "needs (?:a )?sunder(?: weapon)?"),
    Clause("shutters", "shutters?", needs_comma=True),
    kind_clause(KINDS),
)
# Two printed names end in what would otherwise read as a thickness.
_PRINTED_THICKNESS = re.compile(
    r'\b(ropes?|iron[ -]bars?),?[ -]?\(?1 ?"[ -]?thick\)?', re.IGNORECASE
)

_ATTACK_CLAUSES = (
    Clause(
        "points", r"(?:points? of )?siege (?:damage|dmg|points?)|(?<!hit )(?:points?|pts?)(?! of)"
    ),
    Clause("area", rf"area (?:of )?({LENGTH} ?(?:ft|feet|foot|inch(?:es)?|in|['\"])?)", str),
    Clause("sunder", "heavy picks?|sunder(?: quality)?"),
    Clause("siege", "siege(?: engine)?"),
    Clause("allowed", "allowed"),
    Clause("take_10", "tak(?:e|es|ing) ?(?:10|ten)"),
    Clause("no_naturals", "no naturals?"),
    Clause("natural", "nat(?:ural)? ?([0-9]+)", lambda n: whole(int(n), "A natural roll", 1, 20)),
    Clause("size", f"({any_of(tables.SIZES)})", str),
    Clause("weapon", f"({any_of(WEAPONS)})", str),
    Clause("hit_points", "hit points?|hp|damage|dmg"),
    Clause("check", "check|total"),
)
_HIT_POINT_TYPES = {
    *PHYSICAL,
    *SHORT_TYPES,
    *("acid", "cold", "electricity", "fire", "force", "lightning", "necrotic", "nonlethal"),
    *("poison", "psychic", "radiant", "sonic", "thunder", "magic", "magical", "powerful"),
}


def read_object(text: str) -> tuple[str, Values]:
    return read_phrase(_PRINTED_THICKNESS.sub(r"\1", text), _OBJECT_CLAUSES, MODIFIERS)


def read_attack(text: str) -> EpicPathAttack:
    notation, words = take_words(text, _ATTACK_CLAUSES)
    if re.search(r"[+-] ?[0-9]+ ?/", notation):
        raise InvalidInputError("Give each bonus as an attack of its own; a / would divide.")
    parts = parse_typed(notation, _read_type)
    dice = sum(parts.values(), Expression())
    if "area" in words:
        words["area"] = float(read_feet(words["area"]))
        if not {"siege", "points"} & words.keys():
            raise InvalidInputError('Only a siege weapon has an area. Add "siege".')
    is_direct, says_damage, says_check = (
        words.pop(key, False) for key in ("points", "hit_points", "check")
    )
    is_bonus = notation.startswith(("+", "-"))
    has_d20 = any(each.sides == 20 for each in dice.all_dice())
    says_check = says_check or is_bonus or has_d20 or words.keys() - {"weapon"}

    if "" not in parts or (says_damage and not says_check and not is_direct):
        attack = EpicPathAttack(form="hit points", dice=dice, **words)
    elif is_direct:
        attack = EpicPathAttack(form="points", dice=dice, **words)
    elif has_d20 or is_bonus:
        d20, bonus = _split_off_d20(dice) if has_d20 else (D20, dice)
        attack = EpicPathAttack(form="check", d20=d20, dice=bonus, **words)
    else:
        attack = EpicPathAttack(form="hit points" if dice.terms else "total", dice=dice, **words)
    _check_words(attack)
    return attack


def _read_type(words: list[str]) -> str:
    for word in words:
        if word not in _HIT_POINT_TYPES:
            known = [each.sample for each in ATTACK_WORDS] + [*WEAPONS, *_HIT_POINT_TYPES]
            hint = did_you_mean(word, known) or f" A check takes {forms(ATTACK_WORDS)}"
            raise InvalidInputError(f"{quote(word)} is not an attack word.{hint}")
    return "hit points"


def _split_off_d20(check: Expression) -> tuple[Expression, Expression]:
    first, *others = (dice for dice in check.all_dice() if dice.sides == 20)
    if others or first not in check.dice or first.kept > 1 or first.explode or first.sign < 0:
        raise InvalidInputError(
            'A check keeps one plain d20 as its natural roll, as in "d20+15" or "2d20kh1+15".'
        )
    return Expression((first,)), replace(check, dice=tuple(d for d in check.dice if d != first))


def _check_words(attack: EpicPathAttack) -> None:
    if attack.form == "points" and attack.weapon:
        raise InvalidInputError(
            f'Points are siege damage dealt with no check or weapon. Drop "{attack.weapon}", or '
            'drop "points" if this is the total of a check.'
        )
    if attack.take_10 and attack.natural:
        raise InvalidInputError('Taking 10 has no natural roll. Drop "nat" or "take 10".')
    if attack.take_10 and attack.form == "total":
        raise InvalidInputError(
            f'{attack.dice} is a total already rolled. For a bonus write "+{attack.dice} take 10".'
        )
    if attack.form in ("points", "hit points") and (attack.take_10 or attack.natural):
        raise InvalidInputError('Only a check has a d20. Drop "take 10" or "nat".')
