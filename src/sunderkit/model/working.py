"""The pencil work behind an object's figures."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from sunderkit.model.rulings import Option, Ruling, Switches
from sunderkit.model.target import Target
from sunderkit.model.wording import CARRY_OVER, say
from sunderkit.reading.catalogue import Catalogue, Row
from sunderkit.reading.names import kind_in
from sunderkit.reading.phrase import Phrase
from sunderkit.reading.word_types import Adjustment, Figure
from sunderkit.reading.words import Word, said_by, words_of
from sunderkit.wording import Line, Template

T = TypeVar("T", bound=Target)
P = TypeVar("P", bound=Phrase)


class Material(NamedTuple):
    """A campaign's own: one of the game's substances, with clauses."""

    name: str
    text: str
    substance: str
    clauses: Phrase

    @property
    def said(self) -> str:
        return say.house_material(name=self.name, text=self.text).sentence

    def adds(self, key: str) -> int:
        figure = getattr(self.clauses, key)
        return figure.by if isinstance(figure, Adjustment) else 0


@cache
def _figures(among: tuple[Word, ...]) -> dict[str, Figure]:
    return {word.key: word for word in among if isinstance(word, Figure)}


class Working(Generic[P]):
    """An object's figures so far, by keyword, with the lines and rulings that led to them."""

    def __init__(self, phrase: P, switches: Switches, materials: Mapping[str, Material]) -> None:
        self.phrase = phrase  # With the catalogue's own name, once that is known.
        self.switches = switches
        self.materials = materials
        self.row: Row | None = None
        self.substance = "other"
        self.figures: dict[str, int | None] = {}
        self.lines: list[Line] = []
        self.rulings: list[str] = []
        self.assumed: Line | None = None  # Only a custom object has this.
        self._words = _figures(words_of(type(phrase)))

    def __getitem__(self, key: str) -> int:
        figure = self.figures[key]
        assert figure is not None
        return figure

    @property
    def kind(self) -> str:
        """The kind that was typed, else the row's, else the one that the name ends with."""
        (kinds,) = (word.choices for word in words_of(type(self.phrase)) if word.key == "kind")
        listed = self.row.kind if self.row else kind_in(self.phrase.name, kinds)
        return self.phrase.kind or listed or "object"

    @property
    def name(self) -> str:
        return self.row.name if self.row else self.phrase.full_name

    def title(self, name: str) -> str:
        return self.phrase.title(name, is_custom=bool(self.assumed))

    def start_from(self, row: Row, template: Template = say.catalogue, **more: object) -> None:
        """Take the row's name, and each figure that it has a column for."""
        self.row, self.substance = row, row.substance
        if self.phrase.name != row.name:
            self.phrase = replace(self.phrase, name=row.name)
        figures = {key: getattr(row, key, None) for key in self._words}
        self.say(template(name=row.name, figures=row.figures, **more), **figures)

    def start_custom(self, substance: str | None, so: Line, catalogue: Catalogue[Any]) -> None:
        """Own up to a custom object. `so` is what follows from its having no substance."""
        alike = catalogue.matches(self.phrase.full_name) or catalogue.matches(self.phrase.name)
        hint = say.meant_row(name=alike[0].name) if len(alike) == 1 else ""
        line = say.custom if substance else say.custom_of_nothing
        self.substance = substance or "other"
        self.assumed = line(substance=substance, so=so, hint=hint)
        self.say(self.assumed)

    def say(self, line: Line, **figures: int | None) -> None:
        """Add a line, and set any figures that it gives."""
        self.lines.append(line)
        self.figures |= figures

    def add(self, why: object, **bonuses: int) -> None:
        sums = []
        for key, bonus in bonuses.items():
            self.figures[key] = self[key] + bonus
            sums.append(f"{self._said(key)} {bonus:+} = {self[key]:,}")
        self.say(say.added(why=why, sums=", ".join(sums)))

    def _said(self, key: str) -> str:
        return self._words[key].said or self._words[key].label

    def option(self, ruling: Ruling) -> Option:
        return ruling.value(self.switches)

    def follow(self, ruling: Ruling, **figures: object) -> None:
        self.rulings.append(ruling.said(self.switches, **figures))

    def apply_typed(self) -> None:
        """A bare figure replaces the one so far, and a signed one adjusts it."""
        typed, bonuses = [], {}
        for word, text in said_by(self.phrase, self._words.values()).items():
            value, before = getattr(self.phrase, word.key), self.figures.get(word.key)
            if not isinstance(value, Adjustment):
                self.figures[word.key] = value
                typed.append(text)
            elif before is not None:
                least = int(word.key == self.phrase.every_figure[-1])
                bonuses[word.key] = max(value.by, least - before) if value.if_it_can else value.by
            elif not value.if_it_can:
                raise say.nothing_to_adjust.refusal(word.key, figure=self._said(word.key))
        if typed and not self.assumed:
            self.say(say.typed(figures=", ".join(typed)))
        if bonuses:
            self.add(say.adjusted(), **bonuses)

    def target(self, target_type: type[T], *, layers: tuple[int, ...], **own: Any) -> T:
        """The finished object, with this working and each of its figures that is a `Stat`."""
        if len(layers) > 1:
            self.follow(CARRY_OVER, layer=target_type.layer_name)
        stats = ((word.key, self.figures.get(word.key)) for word in words_of(target_type))
        own |= {key: figure for key, figure in stats if figure is not None}
        successes, has_lock = self.phrase.successes, self.row.has_lock if self.row else None
        return target_type(
            substance=self.substance,
            custom=bool(self.assumed),
            layers=layers,
            working=tuple(line.sentence for line in self.lines),
            rulings=tuple(self.rulings),
            assumed=str(self.assumed or ""),
            switches=self.switches,
            stem=self.phrase.stem,
            successes=1 if successes is None else successes,
            has_lock=True if successes else has_lock,
            **own,
        )
