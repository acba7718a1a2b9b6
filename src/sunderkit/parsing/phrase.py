"""What an object phrase says, as a value. Its `str` is a text that reads as the same value."""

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
    said="pick DC",
)


class _Successes(Count):
    """A count that is written "1 success" but "2 successes"."""

    def says(self, value: Any, *, as_typed: bool = True) -> str:
        return "1 success" if value == 1 else super().says(value, as_typed=as_typed)


_SUCCESSES = _Successes(
    "Successes",
    "that its lock takes",
    form="{} successes",
    example="3",
    spelt="success(?:es)?",
)

# The clause "secret" changes no figure. When a pasted text calls an object secret, this clause
# keeps that fact in the phrase that replaces the text.
_SECRET = Flag("Secret", spelt="secret|hidden|concealed", needs_comma=True, in_title=False)
_CANNOT = "(?:cannot|can't|can not) be"
_CANNOT_BE_PICKED = Flag(
    "Cannot be picked", spelt=f"{_CANNOT} picked|unpickable|no lock", needs_comma=True
)
_CANNOT_BE_FORCED = Flag("Cannot be forced", spelt=f"{_CANNOT} forced(?: open)?", needs_comma=True)


@dataclass(frozen=True)
class Phrase:
    """A name and the words around it. Each game adds a field for each of its words."""

    # The fields for the figures that a custom object must have. The last is for its points.
    required_figures: ClassVar[tuple[str, ...]]
    substance_key: ClassVar[str] = "made_of"  # The field for what the object is made of.
    # The phrases to offer in place of a vague word such as "enchanted". "{}" is the rest.
    magic_phrasings: ClassVar[tuple[str, ...]] = ()
    # Whether a size in this game is that of the creatures that a thing was built for.
    size_is_of_users: ClassVar[bool] = False

    name: str = ""
    _: KW_ONLY
    # The key and the typed text of each word that was taken from the front of the name.
    lead: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    # For a pasted text: the pieces that were not used, and sentences on how it was read.
    set_aside: tuple[str, ...] = field(default=(), compare=False)
    remarks: tuple[str, ...] = field(default=(), compare=False)
    # It was pasted as one line that has no creature, other figure or unused DC, so it is no room.
    is_alone: bool = field(default=False, compare=False, kw_only=True)
    # A game declares these four again, with its own choices and meanings.
    kind: str | None = None
    size: str | None = None
    build: str | None = None
    thickness: Length | None = None
    pick_dc: Annotated[Amendment, PICK_DC] = None
    successes: Annotated[int | None, _SUCCESSES] = None
    secret: Annotated[bool, _SECRET] = False
    cannot_be_picked: Annotated[bool, _CANNOT_BE_PICKED] = False
    cannot_be_forced: Annotated[bool, _CANNOT_BE_FORCED] = False

    @property
    def full_name(self) -> str:
        """The name with the words that led it, which is what a custom object is called."""
        return "".join([*(text for _, text in self.lead), self.name]).strip()

    @property
    def has_required_figures(self) -> bool:
        """Whether all the required figures were typed outright, so that no row is needed."""
        return all(isinstance(getattr(self, key), int) for key in self.required_figures)

    @property
    def stem(self) -> str:
        """The phrase's text, without the figure for its points."""
        return self._written(
            self.full_name, self._keys_in_lead | {self.required_figures[-1]}, as_typed=True
        )

    def with_lead_in_name(self) -> Self:
        """The phrase with its leading words put back in its name, and their values unset."""
        lead_keys = {key for key, _ in self.lead}
        defaults = {
            word.key: word.default for word in words_of(type(self)) if word.key in lead_keys
        }
        return self.changed(name=self.full_name, **defaults)

    def fits(self, row: Any) -> bool:
        """Whether the game's rules can apply the phrase's words to that catalogue row.

        If they cannot, as with a typed size, the object is estimated.
        """
        return not (self.size or self.build or self.thickness)

    def check_name(self) -> None:
        """Refuse a name that says something which the rules would pass over."""

    def check_complete(self, text: str, *, is_listed: bool) -> None:
        """Refuse words that call for a clause which is missing. `text` is what was read.

        `is_listed` is true for the name of a row or a house entry, which calls for nothing.
        """

    def changed(self, **values: Any) -> Self:
        """A copy with new values. Each that may stand before the name is written there."""
        order = words_of(type(self))
        after = replace(self, **values)
        new_leads = (w for w in order if w.key in values and w.leads and isinstance(w, Choice))
        lead = [
            *(pair for pair in self.lead if pair[0] not in values),
            *((word.key, f"{text} ") for word, text in said_by(after, new_leads).items()),
        ]
        if len(lead) > 1 and tuple(lead) != self.lead:
            keys = [word.key for word in order]
            lead.sort(key=lambda pair: keys.index(pair[0]))
        return replace(after, lead=tuple(lead))

    def over(self, under: Self) -> Self:
        """The phrase `under`, such as a house entry's, with this one's words typed on top."""
        values = {
            word.key: word.over(getattr(under, word.key), getattr(self, word.key))
            for word in said_by(self, words_of(type(self)))
        }
        return under.changed(**values)

    def title(self, name: str, *, is_custom: bool) -> str:
        """A heading for the object: that name, with the words that changed the object.

        The full name already has the leading words, so they are not added to it again.
        """
        left_out = _not_in_title(words_of(type(self)), is_custom)
        if name == self.full_name:
            return self._written(name, left_out | self._keys_in_lead, as_typed=False)
        return self._written(name, left_out, as_typed=False)

    def __str__(self) -> str:
        return self._written(self.full_name, self._keys_in_lead, as_typed=True)

    @property
    def _keys_in_lead(self) -> set[str]:
        """The keys whose values the words before the name give in full, so they need no clause."""
        keys = [key for key, _ in self.lead]
        values = ((key, getattr(self, key)) for key in keys)
        return {key for key, v in values if not isinstance(v, tuple) or len(v) <= keys.count(key)}

    def _written(self, name: str, left_out: Collection[str], *, as_typed: bool) -> str:
        """The name with the text of each word that has a value, but for the keys in `left_out`.

        With `as_typed` the text reads back as this phrase. Without it, the text is for a title.
        """
        among = (word for word in words_of(type(self)) if word.key not in left_out)
        before, after = [], []
        for word, text in said_by(self, among, as_typed=as_typed).items():
            if as_typed and (clause := _as_clause(word)):
                after.append(clause.format(text))
            elif word.leads:
                before.append(text)
            else:
                after.append(text)
        # ", with a, with b" is written ", with a and b".
        first, with_, others = "".join(f", {each}" for each in after).partition(", with ")
        clauses = first + with_ + others.replace(", with ", " and ")
        return (" ".join([*before, name]).strip() + clauses).lstrip(", ")


@cache
def _not_in_title(among: tuple[Word, ...], is_custom: bool) -> frozenset[str]:
    """The keys of the words that a title leaves out. A custom object's has no figures."""
    return frozenset(
        word.key for word in among if not word.in_title or (is_custom and isinstance(word, Figure))
    )


def kind_word(kinds: tuple[str, ...], meaning: str) -> Word:
    """Declare a game's word for the kind of an object, as in "slab, a door"."""
    spelt = "(?:an? )?{}s?"
    return Choice(
        "Kind", meaning, form="{}", choices=kinds, spelt=spelt, needs_comma=True, in_title=False
    )


def thickness_word(meaning: str = "", example: str = "") -> Word:
    """Declare a game's word for a thickness, as in "wall, 2 ft thick"."""
    spelt = f"({LENGTH}) ?(?:thick|deep)"
    return Measure(
        "Thickness", meaning, form="{} thick", example=example, spelt=spelt, may_lead=True
    )


def _as_clause(word: Word) -> str:
    """The form that a leading word takes after the name, such as "made of {}", or ""."""
    return word.as_clause if isinstance(word, Choice) else ""
