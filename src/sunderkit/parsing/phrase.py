"""What an object phrase says, as a value that writes itself back."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from sunderkit.vocabulary.units import LENGTH, Length
from sunderkit.vocabulary.word_types import Amendment, Choice, Count, Figure, Flag, Measure
from sunderkit.vocabulary.words import Word, said_by, words_of

PICK_DC = Figure(
    "Pick DC",
    "its lock's",
    example="15",
    spelt="(?:(?<!heavy )(?<!light )(?<!war )(?:lock ?)?pick(?:ing| lock)?|disable device|thievery"
    "|thieves'? tools) dc",
    cue="dc",
    said="pick DC",
)


class _Successes(Count):
    def says(self, value: Any, *, as_typed: bool = True) -> str:
        return "1 success" if value == 1 else super().says(value, as_typed=as_typed)


_SUCCESSES = _Successes(
    "Successes",
    "that its lock takes",
    form="{} successes",
    example="3",
    spelt="success(?:es)?",
    cue="success",
)

# It changes no figure. It keeps what a pasted text said in the phrase that takes its place.
_SECRET = Flag("Secret", spelt="secret|hidden|concealed", needs_comma=True, in_title=False)


@dataclass(frozen=True)
class Phrase:
    """A name and the words around it. Each game adds a field for each of its words."""

    every_figure: ClassVar[tuple[str, ...]]  # The fields that a custom object needs, points last.
    substance_key: ClassVar[str] = "made_of"  # The field for what it is made of.
    with_magic: ClassVar[tuple[str, ...]] = ()  # What "enchanted" may mean, around a phrase.
    size_is_of_users: ClassVar[bool] = False  # A size is that of the creatures it was built for.

    name: str = ""
    _: KW_ONLY
    # The key and the typed text of each word that was taken from the front of the name.
    lead: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    set_aside: tuple[str, ...] = field(default=(), compare=False)  # Of a pasted text.
    remarks: tuple[str, ...] = field(default=(), compare=False)  # On reading that.
    kind: str | None = None  # Each game declares it again, with its own kinds.
    size: str | None = None  # And these, with its own choices and meanings.
    build: str | None = None
    thickness: Length | None = None
    pick_dc: Annotated[Amendment, PICK_DC] = None
    successes: Annotated[int | None, _SUCCESSES] = None
    secret: Annotated[bool, _SECRET] = False

    @property
    def full_name(self) -> str:
        """With the words in front, which is what a custom object is called."""
        return "".join([*(text for _, text in self.lead), self.name]).strip()

    @property
    def has_every_figure(self) -> bool:
        return all(isinstance(getattr(self, key), int) for key in self.every_figure)

    @property
    def stem(self) -> str:
        """Its text without the figure for its points."""
        return self._written(self.full_name, self._led | {self.every_figure[-1]}, as_typed=True)

    def with_lead_in_name(self) -> Self:
        """For a name that those words are a part of."""
        led = {key for key, _ in self.lead}
        usual = {word.key: word.default for word in words_of(type(self)) if word.key in led}
        return self.changed(name=self.full_name, **usual)

    def fits(self, row: Any) -> bool:
        """Whether the game's own rules take its words on that row. If not, it is estimated."""
        return not (self.size or self.build or self.thickness)

    def check_name(self) -> None:
        """Refuse a name that says something which the rules would pass over."""

    def check_complete(self, text: str, *, is_listed: bool) -> None:
        """Refuse words that call for a clause which is missing. `text` is what was read.

        `is_listed` is true for the name of a row or a house entry, which calls for nothing.
        """

    def changed(self, **values: Any) -> Self:
        """With new values. Any that may go before the name do."""
        order = words_of(type(self))
        after = replace(self, **values)
        fresh = (w for w in order if w.key in values and w.leads and isinstance(w, Choice))
        lead = [
            *(pair for pair in self.lead if pair[0] not in values),
            *((word.key, f"{text} ") for word, text in said_by(after, fresh).items()),
        ]
        if len(lead) > 1 and tuple(lead) != self.lead:
            keys = [word.key for word in order]
            lead.sort(key=lambda pair: keys.index(pair[0]))
        return replace(after, lead=tuple(lead))

    def over(self, under: Self) -> Self:
        """An entry's phrase, with these words typed on top of it."""
        values = {
            word.key: word.over(getattr(under, word.key), getattr(self, word.key))
            for word in said_by(self, words_of(type(self)))
        }
        return under.changed(**values)

    def title(self, name: str, *, is_custom: bool) -> str:
        """The object's name, with the words that changed it. Its full name has some already."""
        left_out = _not_in_title(words_of(type(self)), is_custom)
        if name == self.full_name:
            return self._written(name, left_out | self._led, as_typed=False)
        return self._written(name, left_out, as_typed=False)

    def __str__(self) -> str:
        return self._written(self.full_name, self._led, as_typed=True)

    @property
    def _led(self) -> set[str]:
        """The keys that the words in front of the name give in full."""
        keys = [key for key, _ in self.lead]
        values = ((key, getattr(self, key)) for key in keys)
        return {key for key, v in values if not isinstance(v, tuple) or len(v) <= keys.count(key)}

    def _written(self, name: str, left_out: Collection[str], *, as_typed: bool) -> str:
        among = (word for word in words_of(type(self)) if word.key not in left_out)
        before, after = [], []
        for word, text in said_by(self, among, as_typed=as_typed).items():
            if as_typed and (clause := _as_clause(word)):
                after.append(clause.format(text))
            elif word.leads:
                before.append(text)
            else:
                after.append(text)
        first, with_, others = "".join(f", {each}" for each in after).partition(", with ")
        clauses = first + with_ + others.replace(", with ", " and ")
        return (" ".join([*before, name]).strip() + clauses).lstrip(", ")


@cache
def _not_in_title(among: tuple[Word, ...], is_custom: bool) -> frozenset[str]:
    return frozenset(
        word.key for word in among if not word.in_title or (is_custom and isinstance(word, Figure))
    )


def kind_word(kinds: tuple[str, ...], meaning: str) -> Word:
    spelt = "(?:an? )?{}s?"
    return Choice(
        "Kind", meaning, form="{}", choices=kinds, spelt=spelt, needs_comma=True, in_title=False
    )


def thickness_word(meaning: str = "", example: str = "") -> Word:
    spelt = f"({LENGTH}) ?(?:thick|deep)"
    return Measure(
        "Thickness", meaning, form="{} thick", example=example, spelt=spelt, may_lead=True
    )


def _as_clause(word: Word) -> str:
    return word.as_clause if isinstance(word, Choice) else ""
