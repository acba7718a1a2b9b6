"""The one step that stored data passes through before anything compares or decodes it.

Data stays as the release that wrote it left it, and is brought up to date as it is read.

A new field needs only a default. A class that renames or reshapes a field says how in a static
method of plain data, which is found at any depth, and for its subclasses too:

    @staticmethod
    def upgrade_stored(data: dict[str, Any]) -> dict[str, Any]:
        steps = [{"text": step} if isinstance(step, str) else step for step in data["steps"]]
        return data | {"steps": steps}

It gets data of every age, so it must leave today's shape as it is. That of a slot's own class
(`Clock`, `SceneObject`, `Attacker`) also gets edits, which hold only the fields that changed.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar, get_origin

import msgspec
from msgspec import inspect

T = TypeVar("T")
Data = dict[str, Any]


class Reader(Generic[T]):
    """Reads one type from stored data of any age. Data that does not fit is a ValueError."""

    def __init__(self, type_: type[T]) -> None:
        self._decoder = msgspec.json.Decoder(type_)
        self._shape = inspect.type_info(type_)
        self._reshaped = _holding_upgrades(self._shape)

    def from_json(self, text: str | bytes | msgspec.Raw) -> T:
        if self._reshaped:
            return self.from_data(msgspec.json.decode(text))
        return self._decoder.decode(text)

    def from_data(self, data: object) -> T:
        return self._decoder.decode(msgspec.json.encode(self.upgraded(data)))

    def upgraded(self, data: object) -> Any:
        """The stored data, with its fields under today's names and in today's shapes."""
        try:
            return self._upgraded(data, self._shape)
        except (AttributeError, LookupError, TypeError) as error:
            raise ValueError(f"its data has no known shape: {error!r}") from error

    def _upgraded(self, data: Any, shape: inspect.Type) -> Any:
        if id(shape) not in self._reshaped:
            return data
        match shape, data:
            case inspect.DataclassType(), dict():
                for upgrade in _upgrades(shape.cls):
                    data = upgrade(data)
                fields = (each for each in shape.fields if each.name in data)
                return data | {e.name: self._upgraded(data[e.name], e.type) for e in fields}
            case inspect.CollectionType(), list():
                return [self._upgraded(each, shape.item_type) for each in data]
            case inspect.TupleType(), list():
                return [self._upgraded(*pair) for pair in zip(data, shape.item_types, strict=True)]
            case inspect.DictType(), dict():
                return {key: self._upgraded(each, shape.value_type) for key, each in data.items()}
            case inspect.UnionType(), _:
                for member in shape.types:
                    data = self._upgraded(data, member)
        return data


@cache
def _upgrades(cls: type) -> list[Callable[[Data], Data]]:
    """The `upgrade_stored` methods of a class and of its bases, the bases' first."""
    lineage = reversed((get_origin(cls) or cls).__mro__)
    return [vars(each)["upgrade_stored"] for each in lineage if "upgrade_stored" in vars(each)]


def _holding_upgrades(root: inspect.Type) -> set[int]:
    """The ids of the shapes with an upgrade somewhere inside, so that no others are walked."""
    holders: dict[int, list[inspect.Type]] = {id(root): []}
    shapes = [root]
    for shape in shapes:
        for part in _parts(shape):
            if id(part) not in holders:
                shapes.append(part)
            holders.setdefault(id(part), []).append(shape)
    found: list[inspect.Type] = [
        each for each in shapes if isinstance(each, inspect.DataclassType) and _upgrades(each.cls)
    ]
    for shape in found:
        found += holders.pop(id(shape), [])
    return set(map(id, found))


def _parts(shape: inspect.Type) -> tuple[inspect.Type, ...]:
    """The shapes that lie directly inside that one."""
    match shape:
        case inspect.DataclassType():
            return tuple(each.type for each in shape.fields)
        case inspect.CollectionType():
            return (shape.item_type,)
        case inspect.TupleType():
            return shape.item_types
        case inspect.DictType():
            return (shape.value_type,)
        case inspect.UnionType():
            return shape.types
    return ()
