"""The points that must be taken to get through, which may be fewer than a target has."""

from sunderkit.model.target import Target


def in_the_way(target: Target, layers: tuple[int, ...]) -> tuple[int, ...]:
    """Its last layers, less the points that it still has once it is through.

    A job ends there, so no solver need know of those points.
    """
    if not (spare := target.through_at):
        return layers
    return (*layers[:-1], layers[-1] - spare) if sum(layers) > spare else ()


def barriers(target: Target, layers: tuple[int, ...]) -> tuple[int, ...]:
    """The same, as a swing meets them."""
    return target.barriers(in_the_way(target, layers))
