"""Steps that every game takes in building a target."""

from collections.abc import Mapping, Sequence

from sunderkit.reading.catalogue import Row


def replaced(typed: int | None, listed: int | None) -> int:
    """A typed figure, else the catalogue's. A custom object always has the typed one."""
    figure = listed if typed is None else typed
    assert figure is not None
    return figure


def no_carry_over(layer: str) -> str:
    return f"No carry-over from one {layer} to the next."


def typed_figures(figures: Mapping[str, int | None]) -> list[str]:
    """The line of working for figures that were typed, if any were."""
    typed = [f"{label} {value}" for label, value in figures.items() if value is not None]
    return [f"Typed, in place of the above: {', '.join(typed)}."] if typed else []


def custom_note(substance: str, so: str, alike: Sequence[Row]) -> str:
    """The line of working that owns up to a custom object, and to what was assumed of it."""
    note = f"A custom object of {substance}, with the figures as typed."
    if substance == "other":
        note = (
            "A custom object, with the figures as typed. "
            f'Assumed: no particular substance, {so} (add "made of" to change that).'
        )
    if len(alike) == 1:
        note += f' If you meant the catalogue\'s "{alike[0].name}", type that whole name.'
    return note
