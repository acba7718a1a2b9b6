"""The things that a text speaks of, and which of them a noun or a pronoun stands for."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field

from sunderkit.parsing.everyday.dictionary import is_english
from sunderkit.parsing.everyday.things import thing_named
from sunderkit.parsing.pasted import english
from sunderkit.parsing.pasted.blocks import Block, Document, Extent
from sunderkit.parsing.pasted.figures import Statement
from sunderkit.parsing.pasted.nouns import Noun
from sunderkit.parsing.pasted.word_classes import Sort, is_solid
from sunderkit.vocabulary.names import words

_MOST_RECALLED = 6  # How many topics back a pronoun may reach.
_MOST_NAMESAKES = 8  # How many topics with one noun are told apart.
_OPENABLE = ("door", "container", "lock", "fetters", "window")
ONLY_OF_OBJECTS = ("hardness", "bt", "threshold")  # Figures that creatures seldom have.
_SHUT = re.compile(
    r"\b(?:(?:un|pad)?locked|stuck|barred|swollen|jammed|nailed|bolted|shut|sealed)\b"
)
_SENTENCE_END = re.compile(r"(?<!\bft)[.!?]\s|\n\n")
_REACH = 300  # The characters within which a noun may be tied to a check.
_CREATURES: tuple[Sort, ...] = ("person", "beast")


@dataclass(eq=False)
class Topic:
    """One thing or creature that a text speaks of, with all that is stated of it.

    Attributes:
        name: Its fullest name in the text.
        name_extent: Where that name stands.
        head: Its noun, in the singular.
        modifiers: The other words of its names, by which two doors are told apart.
        block: The block that last spoke of it.
        is_plural: Its latest mention was in the plural.
        is_one_of_many: Some mention of it was plural, so that "a pillar" is one of "the pillars".
        is_title: Its name is a heading or a label.
        is_proper: Its name has capitals and no article, as a person's or a ship's has.
        may_be_a_name: It came in the singular with no article, as a person's name does.
        is_indefinite: It came with "a" or "an", and so is no part of a thing named before.
        group: What it is one of, as "the north gate" is of "both gates".
        whole: What it is a fitting or a part of, if anything.
        extents: The sentences and lines that are about it.
        mentions: Where each noun that stands for it begins.
        is_namesake: Its figures are a second set with no noun before them, so its name is a guess.
        is_doubtful: Its figures may be those of a creature that is named beside it.
    """

    name: str
    name_extent: Extent
    head: str
    sort: Sort
    block: Block
    modifiers: set[str] = field(default_factory=set)
    is_plural: bool = False
    is_one_of_many: bool = False
    is_title: bool = False
    is_proper: bool = False
    may_be_a_name: bool = False
    is_indefinite: bool = False
    group: "Topic | None" = None
    whole: "Topic | None" = None
    statements: list[Statement] = field(default_factory=list)
    extents: list[Extent] = field(default_factory=list)
    mentions: list[int] = field(default_factory=list)
    is_namesake: bool = False
    is_doubtful: bool = False

    @staticmethod
    def of(noun: Noun, block: Block) -> "Topic":
        extent = Extent(noun.start, noun.end)
        modifiers = set(words(noun.text)[:-1])
        return Topic(
            noun.text,
            extent,
            noun.head,
            noun.sort,
            block,
            modifiers,
            is_plural=noun.is_plural,
            is_one_of_many=noun.is_plural,
            is_proper=noun.is_proper,
            may_be_a_name=not noun.determiner and not noun.is_plural,
            is_indefinite=noun.determiner in ("a", "an"),
        )

    def mention_again(self, noun: Noun, block: Block) -> None:
        """Take in a later mention of it, which may describe it more fully."""
        self.modifiers |= set(words(noun.text)[:-1])
        if not self.is_title and len(noun.text.split()) > len(self.name.split()):
            self.name, self.name_extent = noun.text, Extent(noun.start, noun.end)
        self.is_plural = noun.is_plural or noun.determiner == "each"
        self.is_one_of_many |= self.is_plural
        if self.sort == "unknown" and noun.sort == "thing":  # "The" shows that it is no name.
            self.sort = "thing"
        self.block = block

    def call(self, called: "Topic") -> None:
        """Take in what it is said to be, as in "the orb is a glass sphere"."""
        self.modifiers |= called.modifiers
        is_image = called.head in english.IMAGES and self.sort != "thing"
        is_vague = self.head in english.WAYS_IN or self.is_intangible
        if called.sort == "thing" and (is_vague or is_image) and not self.is_title:
            self.name, self.name_extent, self.head = called.name, called.name_extent, called.head
        if self.head in english.IMAGES and called.sort == "person":
            return  # A statue that "is the missing heir" is still a statue.
        if called.is_creature or is_image or (self.sort == "unknown" and called.sort == "thing"):
            self.sort = called.sort

    @property
    def is_intangible(self) -> bool:
        """Whether its noun is a common one that is seldom for a solid thing, as "current" is."""
        is_common = self.sort == "unknown" and not self.is_proper and is_english(self.head)
        return is_common and not self.is_solid

    def titled(self, label: "Topic") -> "Topic":
        """Take the name and the block of a label that is for it, and return it."""
        self.name, self.name_extent, self.block = label.name, label.name_extent, label.block
        self.is_title = True
        self.extents += label.extents
        return self

    def has_member(self, noun: Noun) -> bool:
        """Whether the noun singles out one of several that have no full figures in common."""
        is_singled_out = noun.determiner == "the" and set(words(noun.text)[:-1]) - self.modifiers
        figures = [each for each in self.statements if isinstance(each.value, int) and each.key]
        return self.is_plural and not noun.is_plural and bool(is_singled_out) and len(figures) < 2

    def is_tied_to(self, check: Statement, document: Document) -> bool:
        """Whether more than its nearness says that a check is against it.

        It must have a label, be named in the check's sentence, or be said to be shut.
        """
        if self.is_title and self.block.kind != "heading":
            return True
        line, later = document.line, bisect_left(self.mentions, check.start)
        for at in self.mentions[max(0, later - 1) : later + 1]:
            start, end = sorted((at, check.start))
            if end - start < _REACH and not _SENTENCE_END.search(line, start, end):
                return True
        if not later:
            return False
        named_at = self.mentions[later - 1]
        return bool(_SHUT.search(line, named_at, min(check.start, named_at + _REACH)))

    def has(self, key: str) -> bool:
        """Whether that figure has been stated of it."""
        return any(statement.key == key for statement in self.statements)

    @property
    def has_figures(self) -> bool:
        return any(each.key and not each.is_check for each in self.statements)

    @property
    def is_creature(self) -> bool:
        """Whether its noun is a creature's. Its stat block may still show it to be one if not."""
        return self.sort in _CREATURES

    @property
    def is_solid(self) -> bool:
        """Whether it can be struck, going by the table of things or else by the word lists."""
        return self.sort == "thing" or (self.sort == "unknown" and is_solid(self.head))

    @property
    def kind(self) -> str:
        """Its kind in the table of everyday things, or "" if its noun is not there."""
        thing = thing_named((self.head,)) if self.head else None
        return thing.kind if thing else ""

    @property
    def is_openable(self) -> bool:
        return self.kind in _OPENABLE

    @property
    def may_be_he_or_she(self) -> bool:
        is_named = self.is_proper or (self.is_title and self.sort == "unknown")
        return self.is_creature or self.sort == "either" or is_named or self.kind == "vehicle"


class Memory:
    """What a reader has in mind at one point of a section: its topics, and the latest of them.

    Attributes:
        group: The subjects of the last sentence, if it had several.
    """

    def __init__(self) -> None:
        self.group: list[Topic] = []
        self._by_head: dict[str, list[Topic]] = {}
        self._recent: list[Topic] = []

    @property
    def latest(self) -> Topic | None:
        return self._recent[-1] if self._recent else None

    def add(self, topic: Topic, head: str = "") -> None:
        """Remember a topic under its own noun, or under another that it is called by."""
        namesakes = self._by_head.setdefault(head or topic.head, [])
        namesakes[:] = [*(each for each in namesakes if each is not topic), topic][
            -_MOST_NAMESAKES:
        ]

    def attend_to(self, topic: Topic) -> None:
        """Make a topic the first that a pronoun may stand for."""
        others = (each for each in self._recent if each is not topic)
        self._recent = [*others, topic][-_MOST_RECALLED:]

    def change_subject(self) -> None:
        """Let no pronoun reach back past this point, as after a new label."""
        self._recent = []

    def named(self, noun: Noun, block: Block) -> Topic | None:
        """The topic that a noun speaks of again, or None if it brings in a new one."""
        modifiers, latest = set(words(noun.text)[:-1]), self.latest
        if latest and latest.is_title and _is_short_for(noun, latest):
            return latest
        fitting = [
            topic
            for topic in reversed(self._by_head.get(noun.head, ()))
            if _may_be(topic, noun, modifiers, block)
        ]
        # Of those that fit, one that shares a describing word is surer than the latest.
        fitting = fitting or [
            each
            for each in reversed(self._recent)
            if each.block is block and not modifiers and _is_short_for(noun, each)
        ]
        return max(fitting, key=lambda topic: bool(topic.modifiers & modifiers), default=None)

    def several(self, pronoun: str) -> list[Topic]:
        """The topics that "they" or "both" stands for together, if it is for more than one."""
        if pronoun in ("they", "both", "each") and self.group:
            return self.group
        pair = self._recent[-2:]
        is_pair = len(pair) == 2 and all(each.has_figures and not each.is_plural for each in pair)
        return pair if pronoun == "both" and is_pair else []

    def antecedents(self, pronoun: str) -> list[Topic]:
        """The topics that a pronoun may stand for, likeliest first. "" is a subject left unsaid."""
        recent = self._recent[::-1]
        if pronoun in ("he", "she", "him", "his", "her"):
            return [each for each in recent if each.may_be_he_or_she]
        if pronoun in ("they", "them", "their", "these", "both", "they're", "most", "each"):
            plurals = [each for each in recent if each.is_plural]
            return plurals + [e for e in recent if e.is_title and not e.is_plural] or recent
        things = [each for each in recent if each.sort != "person"]
        if pronoun in ("it", "its", "it's"):
            return [*_singular_first(things)]
        return [each for each in recent if each in things or each.is_title]


def _is_short_for(noun: Noun, topic: Topic) -> bool:
    """Whether the noun is to the topic as "the box" is to "Strongbox"."""
    is_ending = topic.head != noun.head and topic.head.endswith(noun.head)
    return is_ending and noun.determiner == "the" and noun.sort == topic.sort == "thing"


def _singular_first(topics: list[Topic]) -> Iterator[Topic]:
    yield from (each for each in topics if not each.is_plural or each.is_title)
    yield from (
        each for each in topics if each.is_plural and not (each.is_creature or each.is_title)
    )


def _may_be(topic: Topic, noun: Noun, modifiers: set[str], block: Block) -> bool:
    """Whether a noun with those describing words may speak of a topic that has the same noun."""
    is_near = topic.block is block or (topic.is_title and not topic.statements)
    is_elsewhere = topic.block is not block or noun.determiner == "its" or noun.owner
    if noun.head in english.FITTINGS and topic.whole and not topic.has_figures and is_elsewhere:
        return False  # Each door and chest has a lock of its own.
    is_new = noun.determiner in ("a", "an", "another") and not topic.is_one_of_many
    if is_new and (topic.statements or not is_near or not topic.is_title):
        return False
    return _is_described_alike(topic, noun, modifiers, is_near=is_near)


def _is_described_alike(topic: Topic, noun: Noun, modifiers: set[str], *, is_near: bool) -> bool:
    """Whether the describing words allow that the noun and the topic are one thing."""
    if topic.group and modifiers - topic.modifiers:
        return False  # It is another of the same group.
    own, others = (each & english.DISTINGUISHING for each in (modifiers, topic.modifiers))
    if own and others:
        return own <= others or others <= own
    is_one_of_them = topic.has_figures and topic.has_member(noun)
    if not modifiers or modifiers & topic.modifiers or is_one_of_them:
        return True
    if topic.modifiers:
        return (is_near and not topic.has_figures) or (not topic.statements and not own)
    return not (own and topic.statements)


def likeliest(topics: list[Topic], statement: Statement) -> Topic | None:
    """Of a pronoun's antecedents, the one that a statement is most likely about."""
    topics = _possible_owners(topics, statement)
    if not topics:
        return None
    first = topics[0]
    near = [each for each in topics if each.block is first.block]
    if first.has_figures or first.is_title:
        return first
    if first.sort == "unknown" and not first.is_proper and near[1:] and near[1].is_openable:
        return near[1]  # As in "A spiral conceals a door. It has AC 15."
    if first.is_intangible:
        things = (e for e in near if e.sort == "thing" and e.head not in english.SETTINGS)
        first = next(things, first)
    if statement.is_check and not first.is_openable:
        return next(
            (each for each in near if each.is_openable or each.has_figures or each.is_title), first
        )
    is_trait = isinstance(statement.value, tuple)
    return first if is_trait else _thing_behind(first, topics[1:2]) or first


def _possible_owners(topics: list[Topic], statement: Statement) -> list[Topic]:
    """The topics, less any creatures if the statement is of a sort that only objects have."""
    if statement.is_check:
        return [each for each in topics if not each.is_creature]
    if statement.key in ONLY_OF_OBJECTS:
        return [each for each in topics if each.is_title or not each.is_creature] or topics
    return topics


def _thing_behind(first: Topic, others: list[Topic]) -> Topic | None:
    """The barricade in "A kobold hides behind a barricade. It has AC 15.", marked as doubtful."""
    is_lone_beast = first.sort == "beast" and not first.is_plural and len(first.extents) < 2
    for other in others:
        if is_lone_beast and other.sort == "thing" and not other.has_figures:
            other.is_doubtful = True
            return other
    return None
