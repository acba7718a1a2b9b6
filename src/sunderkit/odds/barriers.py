"""The points that must be taken to get through, which may be fewer than a target has."""

from sunderkit.model.target import Target


def in_the_way(target: Target, layers: tuple[int, ...]) -> tuple[int, ...]:
    """Return the given layers, less the points that the target still has once it is through.

    A job ends there, so no solver need know of those points.
    """
    if not (spare := target.through_at):
        return layers
    return (*layers[:-1], layers[-1] - spare) if sum(layers) > spare else ()


def barriers(target: Target, layers: tuple[int, ...]) -> tuple[int, ...]:
    """Return the layers that are in the way, merged into one if points carry over."""
    return target.barriers(in_the_way(target, layers))
