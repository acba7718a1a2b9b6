"""How much of a text bar to fill, for a chance or for an object's points."""


def filled_cells(fraction: float, width: int) -> int:
    """Round a fraction to whole cells. Only 0 is drawn empty, and only 1 is drawn full."""
    return min(max(round(fraction * width), int(fraction > 0)), width - int(fraction < 1))
