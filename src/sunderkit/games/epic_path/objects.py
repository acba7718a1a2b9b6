"""How an Epic Path object's figures add up."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.games.epic_path import tables
from sunderkit.games.epic_path.naming import Named, read_name
from sunderkit.games.epic_path.tables import Bonus, Material, ObjectRow
from sunderkit.games.epic_path.target import KINDS, EpicPathTarget, broken_means
from sunderkit.model.building import custom_note, no_carry_over, typed_figures
from sunderkit.reading.names import read_kind, substance_in
from sunderkit.reading.units import Length, distance, read_feet
from sunderkit.text import counted, listing, whole

LAYER_FEET = 5
PLANKS = "wooden planks"
PLANK_FEET = Fraction(1, 2)

_ODD_FIGURES = {
    "ice": "Ice stays as printed: DC 45 but Durability 2.",
    "force wall": "A force wall stays as printed: it needs no Sunder weapon.",
    "reinforced wood door": "A reinforced wood door stays as printed: it needs no Sunder weapon.",
}


@dataclass
class _Sum:
    """The figures so far, with the pencil work that led to them."""

    dc: int = 0
    durability: int = 1
    working: list[str] = field(default_factory=list)
    rulings: list[str] = field(default_factory=list)

    def add(self, why: str, bonus: Bonus) -> None:
        self.dc += bonus.dc
        self.durability += bonus.durability
        self.working.append(
            f"{why}: DC {bonus.dc:+} = {self.dc}, "
            f"Durability {bonus.durability:+} = {self.durability}."
        )


def build(
    name: str,
    *,
    size: str | None = None,
    material: str | None = None,
    reinforced_with: str | None = None,
    inlaid_with: str | tuple[str, ...] = (),
    shutters: bool = False,
    buttresses: bool = False,
    ramparts: bool = False,
    thickness: Length | None = None,
    dc: int | None = None,
    durability: int | None = None,
    defense: int | None = None,
    needs_sunder: bool = False,
    kind: str | None = None,
) -> EpicPathTarget:
    """A catalogue object with changes, or a custom one if its figures are all given."""
    named = read_name(
        name,
        size=size,
        material=material,
        inlays=tuple(inlaid_with) if isinstance(inlaid_with, tuple | list) else (inlaid_with,),
        shutters=shutters,
        has_every_figure=defense is not None or (dc is not None and durability is not None),
    )
    row = named.row
    kind = read_kind(kind, name, KINDS, row.kind if row else "door" if named.shutters else None)
    substance = _substance(named, is_overruled=material is not None)
    works = {"buttresses": buttresses, "ramparts": ramparts}
    built = [work for work, wanted in works.items() if wanted]
    if built and not (row and row.name.endswith("curtain wall")):
        raise InvalidInputError(
            f"Only a curtain wall can have {listing(built)}. "
            'Use "castle curtain wall" or "iron curtain wall".'
        )
    reinforcement = None if reinforced_with is None else _reinforcement(reinforced_with)

    if row:
        figures = _add_up(row, named, built, reinforcement)
    else:
        alike = tables.CATALOGUE.matches(named.bare_name)
        figures = _Sum(working=[custom_note(substance, "so any weapon can harm it", alike)])
        if named.size or named.material or reinforcement:
            figures.working.append("Size and materials add nothing to typed figures.")
    typed = _replace(figures, dc=dc, durability=durability, defense=defense, listed=bool(row))
    if named.inlays:
        figures.working.append(f"Inlaid with {listing(named.inlays)}: no change.")
    hard = row.needs_sunder if row else substance in ("metal", "stone")
    needs_sunder = bool(needs_sunder or hard or reinforcement)
    if needs_sunder:
        figures.working.append(
            "Only a weapon with the Sunder quality, or a siege weapon, harms it."
        )

    is_planks = row is not None and row.name == PLANKS
    feet = None if thickness is None else read_feet(thickness)
    layers = _layers(figures, kind, feet, is_planks=is_planks)
    name = _full_name(row, named) if row else name
    title = " ".join(filter(None, [named.size, named.material, name])) if row else name
    clauses = [
        f"with {listing(built)}" if built else "",
        f"reinforced with {reinforcement.name}" if reinforcement else "",
        f"inlaid with {listing(named.inlays)}" if named.inlays and row else "",
        f"{distance(feet)} {'deep' if kind == 'ground' and not is_planks else 'thick'}"
        if feet
        else "",
        *(typed if row else ()),
    ]
    return EpicPathTarget(
        name=name,
        title=", ".join(filter(None, [title, *clauses])),
        kind=kind,
        custom=row is None,
        layers=tuple(points for points, _ in layers),
        feet=tuple(float(depth) for _, depth in layers if depth),
        when_broken="The planks have a hole." if is_planks else broken_means(kind),
        working=tuple(figures.working),
        rulings=tuple(figures.rulings),
        dc=figures.dc,
        needs_sunder=needs_sunder,
    )


def _full_name(row: ObjectRow, named: Named) -> str:
    return f"{row.name.removesuffix(' door')} shutters" if named.shutters else row.name


def _substance(named: Named, *, is_overruled: bool) -> str:
    """What the object is made of, which a material must suit."""
    material = tables.MATERIALS[named.material] if named.material else None
    if named.row:
        substance = named.row.substance
    elif material and is_overruled:
        substance = material.applies_to
    else:
        substance = substance_in(named.bare_name) or (material.applies_to if material else "other")
    if material and material.applies_to != substance:
        name = named.row.name if named.row else named.bare_name
        mends = [f'"inlaid with {material.name}" (which changes nothing)']
        if material.name in tables.REINFORCEMENTS:
            mends.insert(0, f'"reinforced with {material.name}"')
        what = substance if substance not in ("mixed", "other") else "no one solid substance"
        raise InvalidInputError(
            f"Only an object of {material.applies_to} can be made of {material.name}, and {name} "
            f"is {what}. Use {listing(mends, 'or')}, or choose another object."
        )
    return substance


def _reinforcement(name: str) -> Material:
    material = tables.find_material(name)
    if material.name not in tables.REINFORCEMENTS:
        raise InvalidInputError(
            f"Reinforcing takes a metal or a stone, and {material.name} is neither. "
            'Try "reinforced with iron".'
        )
    return material


def _add_up(row: ObjectRow, named: Named, works: list[str], reinforcement: Material | None) -> _Sum:
    per = {"wall": " for each 5 ft", "ground": " for each 5-ft cube"}.get(row.kind, "")
    per = " for each 6 in" if row.name == PLANKS else per
    figures = _Sum(row.dc, row.durability, [f"Catalogue, {row.name}: {row.figures}{per}."])
    if row.name in _ODD_FIGURES:
        figures.rulings.append(_ODD_FIGURES[row.name])
    if named.material == "ironwood":
        iron = tables.CATALOGUE.find(row.ironwood_as)
        figures.dc, figures.durability = iron.dc, iron.durability
        figures.working.append(f"Ironwood, as {iron.name}: {iron.figures}.")
        figures.rulings.append(
            f"Ironwood takes the figures of {iron.name}, but yields to any weapon."
        )
    if named.shutters:
        figures.add("Shutters", tables.SHUTTERS)
    for work in works:
        figures.add(work.title(), tables.BUTTRESSES if work == "buttresses" else tables.RAMPARTS)
    if len(works) > 1:
        figures.rulings.append("Buttresses and ramparts stack.")
    if named.material and named.material != "ironwood":
        material = tables.MATERIALS[named.material]
        note = f" ({material.note})" if material.note else ""
        figures.add(material.name.capitalize() + note, material.bonus)
    if reinforcement:
        full = reinforcement.bonus
        half = Bonus(max(0, full.dc) // 2, max(0, full.durability) // 2)
        figures.add(f"Reinforced with {reinforcement.name}", half)
        figures.rulings.append(
            "Reinforcing gives half the bonuses, rounded down, and none of the penalties."
        )
    if named.size:
        counts_as = (
            ", which counts as Small" if named.size in ("fine", "diminutive", "tiny") else ""
        )
        figures.add(
            f"Built for {named.size.title()} creatures{counts_as}", tables.SIZES[named.size]
        )
    if figures.durability < 1:
        figures.durability = 1
        figures.working.append("Durability is raised to 1.")
        figures.rulings.append("Durability is at least 1.")
    return figures


def _replace(
    figures: _Sum, *, dc: int | None, durability: int | None, defense: int | None, listed: bool
) -> list[str]:
    """Put typed figures in place of the sum, and give them back as clauses."""
    if defense is not None:
        if dc is not None:
            raise InvalidInputError('An attended object\'s DC is its "defense". Drop it or "dc".')
        figures.dc, figures.durability = whole(defense, "Maneuver Defense"), 1
        normally = ", Durability 1" if durability is None else ""
        figures.working.append(
            f"Attended: DC is the bearer's Maneuver Defense, {defense}{normally}."
        )
    if dc is not None:
        figures.dc = whole(dc, "The Sunder DC")
    if durability is not None:
        figures.durability = whole(durability, "Durability", 1)
    if listed:
        figures.working += typed_figures({"dc": dc, "durability": durability})
    typed = {"defense": defense, "dc": dc, "durability": durability}
    return [f"{label} {value}" for label, value in typed.items() if value is not None]


def _layers(
    figures: _Sum, kind: str, feet: Fraction | None, *, is_planks: bool
) -> list[tuple[int, Fraction | int]]:
    """The Durability of each layer, with its depth in feet."""
    full = figures.durability
    if feet is None:
        usual = PLANK_FEET if is_planks else LAYER_FEET if kind in ("wall", "ground") else 0
        return [(full, usual)]
    if kind not in ("wall", "ground"):
        raise InvalidInputError(
            f"Only walls and ground can be so thick or deep, and this is of the kind {kind}. "
            'Make it tougher with "durability N".'
        )
    per = PLANK_FEET if is_planks else LAYER_FEET
    count, rest = (0, feet) if is_planks else divmod(feet, LAYER_FEET)
    if count + bool(rest) > limits.LAYERS:
        raise LimitError(
            f"{distance(feet)} is {count + bool(rest):,} layers; the limit is {limits.LAYERS} "
            f"({limits.LAYERS * LAYER_FEET} ft)."
        )
    layers: list[tuple[int, Fraction | int]] = [(full, LAYER_FEET)] * count
    if count:
        figures.working.append(
            f"{distance(count * LAYER_FEET)}: {counted(count, 'layer')} of {full}."
        )
    if rest:
        exact = full * rest / per
        layers.append((math.ceil(exact), rest))
        figures.working.append(
            f"{distance(rest)}{' more' if count else ''}: "
            f"{full} × {distance(rest)} / {distance(per)} = {math.ceil(exact)}."
        )
        if exact.denominator > 1:
            figures.rulings.append("A part of a layer rounds its Durability up.")
    if len(layers) > 1:
        figures.rulings.append(no_carry_over("layer"))
    return layers
