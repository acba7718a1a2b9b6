"""An address's query as a dataclass of texts and lists of texts, with no server to read it."""

from dataclasses import dataclass, fields
from typing import Any, Self
from urllib.parse import parse_qs


@dataclass
class Query:
    @classmethod
    def of(cls, query: str) -> Self:
        given = parse_qs(query, keep_blank_values=True)
        values: dict[str, Any] = {
            each.name: given[each.name] if each.default_factory is list else given[each.name][-1]
            for each in fields(cls)
            if each.name in given
        }
        return cls(**values)
