"""Checking the reading of a room against its text, to find what the GM should look at.

No reader knows every wording. So an object is sure only if everything near it that looks like a
figure, a DC or a trait is accounted for: it was used, or it is plainly about something else.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from sunderkit.parsing.found import Source
from sunderkit.parsing.pasted import english
from sunderkit.parsing.pasted.blocks import Document, Extent
from sunderkit.parsing.pasted.cleaning import shortened
from sunderkit.parsing.pasted.creatures import Nature
from sunderkit.parsing.pasted.figures import Statement, blanked
from sunderkit.parsing.pasted.owners import Owners
from sunderkit.parsing.pasted.passages import Passage
from sunderkit.parsing.pasted.topics import Topic
from sunderkit.parsing.pasted.unread import may_be_trait, unread_in
from sunderkit.parsing.pasted.wording import say
from sunderkit.wording import Line

_DEEDS = {"break_dc": "breaking", "pick_dc": "picking"}
_IT = re.compile(r"\bit\b")
_MOST_DOUBTS = 3  # More would not be read.
_MOST_NOUNS = 12  # How many nouns before a statement may be its owner.
_MOST_BLOCKS = 4  # How far back the object may be that a block with no figures is about.
_NEAR = 25  # The characters between a verb and the noun that it acts on.


class Audit:
    """The doubts about each object of one document.

    Args:
        document: The text and its blocks.
        statements: All that the text states, in order.
        owners: The topics, each with its statements.
        objects: The passages that have all the figures of an object, and are no creature's.
        natures: The nature of each topic that has any required figure.
        keys: The keys of the figures and traits that the game's objects have.
    """

    def __init__(
        self,
        document: Document,
        statements: Sequence[Statement],
        owners: Owners,
        objects: Sequence[Passage],
        natures: Mapping[Topic, Nature],
        keys: Collection[str],
    ) -> None:
        self.natures = natures
        self._document = document
        self._keys = {each.topic: {said.key for said in each.topic.statements} for each in objects}
        self._owners: dict[Statement, list[Topic]] = defaultdict(list)
        for topic in owners.topics:
            for statement in topic.statements:
                self._owners[statement].append(topic)
        self._mentions = sorted(
            ((at, topic) for topic in owners.named for at in topic.mentions),
            key=lambda mention: mention[0],
        )
        # For each block, where each of its objects is first given a figure, in order.
        self._objects_by_block: dict[int, list[tuple[int, Topic]]] = defaultdict(list)
        seen = set()
        for statement in statements:
            index = self._block_at(statement.start)
            is_figure = statement.key and not statement.is_check
            for topic in self._objects_owning(statement) if is_figure else ():
                if (index, topic) not in seen:
                    seen.add((index, topic))
                    self._objects_by_block[index].append((statement.start, topic))
        self._trait_starts = [each.start for each in statements if each.key and _is_trait(each)]
        self._loose_ends: dict[Topic, list[Source]] = defaultdict(list)
        for statement in statements:
            self._account_for(statement)
        self._account_for_rest(blanked(document.line, statements), keys)

    def doubts(self, topic: Topic) -> tuple[Source, ...]:
        """The words that raise each doubt about an object. A sure one has none."""
        raised = (
            *self._on_nature(topic),
            *self._conflicts(topic),
            *self._guessed_owners(topic),
            *self._loose_ends[topic],
        )
        return tuple({each.doubt: each for each in raised}.values())[:_MOST_DOUBTS]

    def _on_nature(self, topic: Topic) -> Iterator[Source]:
        if self.natures[topic] == "doubtful":
            yield self._doubt(topic.name_extent, say.may_be_creature())
        elif self.natures[topic] == "unknown":
            yield self._doubt(topic.name_extent, say.unknown_noun(name=topic.name))
        elif topic.is_namesake and topic.name:
            yield self._doubt(topic.name_extent, say.namesake(name=topic.name))

    def _conflicts(self, topic: Topic) -> Iterator[Source]:
        """A doubt for each figure that the text gives twice, with different numbers."""
        firsts: dict[str, Statement] = {}
        for each in sorted(topic.statements, key=lambda statement: statement.start):
            if each.key and not _is_trait(each):
                first = firsts.setdefault(each.key, each)
                if first.value != each.value:
                    line = say.two_figures(first=self._words(first), second=self._words(each))
                    yield self._doubt(each, line)

    def _guessed_owners(self, topic: Topic) -> Iterator[Source]:
        """A doubt for each DC or trait that comes after the noun of another possible owner."""
        figures = (each.start for each in topic.statements if each.key and not each.is_check)
        places = sorted((topic.name_extent.start, *topic.mentions, *figures))
        for each in topic.statements:
            is_movable = each.key and (each.is_check or _is_trait(each))
            if is_movable and (rival := self._rival(topic, each, places)):
                yield self._doubt(each, say.other_owner(said=self._words(each), other=rival.name))

    def _rival(self, topic: Topic, statement: Statement, places: list[int]) -> Topic | None:
        """What else could own a statement, of the things named since the last of `places`.

        Those are where the text plainly speaks of its owner.
        """
        earlier = bisect_left(places, statement.start)
        verb_end = statement.acts_on
        if not earlier or (verb_end and topic in self._named_between(verb_end, verb_end + _NEAR)):
            return None  # The text names its owner later, as in "DC 15 to force the door".
        for other in self._named_between(places[earlier - 1] + 1, statement.start):
            is_own = other is topic or other.whole is topic or other.head in english.FITTINGS
            if is_own or not other.extents:  # One that no sentence is about is only a setting.
                continue
            is_animal = self._is_creature(other) and other.sort != "person"
            if other.is_openable if statement.is_check else is_animal:
                return other
        return None

    def _account_for(self, statement: Statement) -> None:
        """Note a doubt if a statement that no object uses might be the nearest one's."""
        owners = self._owners[statement]
        objects = self._objects_owning(statement)
        if statement.key and objects:
            self._account_for_borrowed(statement, objects)
            return
        if not owners and self._is_given_away(statement):
            return
        for topic in objects or self._near(statement.start):
            rivals = (each for each in owners if self._plainly_owns(each, statement))
            is_anothers = not objects and any(self._is_apart(each, topic) for each in rivals)
            if not is_anothers and (line := self._doubt_from(statement, topic)):
                self._loose_ends[topic].append(self._doubt(statement, line))

    def _account_for_borrowed(self, statement: Statement, owners: list[Topic]) -> None:
        """Note a doubt if a DC in one object's block went to another, which is not named there."""
        index = self._block_at(statement.start)
        if not statement.is_check or index not in self._objects_by_block:
            return
        (near,), block = self._near(statement.start), self._document.blocks[index]
        named = self._named_between(block.start, statement.end + _NEAR)
        sure = (each for each in owners if self.natures[each] == "object")
        if near in owners or any(each in named or each.block is block for each in sure):
            return
        if line := self._doubt_from(statement, near):
            self._loose_ends[near].append(self._doubt(statement, line))
        for each in owners:
            line = say.other_owner(said=self._words(statement), other=near.name)
            self._loose_ends[each].append(self._doubt(statement, line))

    def _objects_owning(self, statement: Statement) -> list[Topic]:
        return [each for each in self._owners[statement] if each in self._keys]

    def _is_given_away(self, statement: Statement) -> bool:
        """Whether it is a trait like that in "the altar grants resistance to fire"."""
        before = self._document.line[max(0, statement.start - 60) : statement.start]
        return _is_trait(statement) and not english.GIVING.isdisjoint(before.split())

    def _plainly_owns(self, topic: Topic, statement: Statement) -> bool:
        """Whether a statement is plainly a topic's. Nobody picks or forces a person."""
        if not (statement.is_check and statement.key):
            return True
        is_tied = topic.has_figures or topic.is_tied_to(statement, self._document)
        return is_tied and topic.sort != "person"

    def _is_apart(self, other: Topic, topic: Topic) -> bool:
        """Whether another topic is plainly not the object, a part of it or the whole of it."""
        if other in self.natures or self._is_creature(other):
            return True  # It has figures of its own, or is alive.
        is_part = topic in (other.whole, other.group) or other.head in english.FITTINGS
        is_whole = topic.whole is other or topic.head in english.FITTINGS
        if other.sort != "thing" or is_part or is_whole or topic.sort != "thing":
            return False
        is_elsewhere = self._block_at(other.name_extent.start) not in self._objects_by_block
        # "The hatch" may be the object's own, but "a hatch" and "the north door" are not.
        is_earlier = other.name_extent < topic.name_extent
        is_separate = is_earlier or other.is_indefinite or other.modifiers or topic.is_openable
        return is_elsewhere or bool(is_separate and other.is_openable and other.kind != topic.kind)

    def _doubt_from(self, statement: Statement, topic: Topic) -> Line | None:
        """The doubt that an unused statement raises about an object, if it would change that."""
        said = self._words(statement)
        if statement.is_check:
            keys = (statement.key, *statement.may_be)
            deeds = [_DEEDS[key] for key in keys if key in _DEEDS and key not in self._keys[topic]]
            return say.unclear_dc(said=said, deeds=deeds) if deeds else None
        if statement.key:
            matters = _is_trait(statement) or statement.key not in self._keys[topic]
        else:
            matters = may_be_trait(said.lower())
        return say.unread(said=said) if matters else None

    def _account_for_rest(self, rest: str, keys: Collection[str]) -> None:
        """Note a doubt for any words outside all statements that look like one."""
        document = self._document
        for block in document.blocks:
            for sentence in document.sentences(block):
                first, last = (bisect_left(self._trait_starts, at) for at in sentence)
                for key, extent in unread_in(rest, sentence, keys, has_trait=last > first):
                    if self._is_about_creature(sentence):
                        continue
                    for topic in self._near(extent.start):
                        if not key or key not in self._keys[topic]:
                            line = say.unread(said=self._words(extent))
                            self._loose_ends[topic].append(self._doubt(extent, line))

    def _is_about_creature(self, sentence: Extent) -> bool:
        """Whether a sentence names a creature, and has no noun or pronoun for an object."""
        named = self._named_between(*sentence)
        has_object = _IT.search(self._document.line, *sentence) or self._keys.keys() & set(named)
        return not has_object and any(map(self._is_creature, named))

    def _named_between(self, start: int, end: int) -> list[Topic]:
        """The topics of the last few nouns in a stretch of the text, latest first."""
        first, last = (
            bisect_left(self._mentions, at, key=lambda mention: mention[0]) for at in (start, end)
        )
        return [topic for _, topic in self._mentions[max(first, last - _MOST_NOUNS) : last]][::-1]

    def _near(self, at: int) -> list[Topic]:
        """The object that words at that place would most likely be about, if there is one."""
        index = self._block_at(at)
        if in_block := self._objects_by_block.get(index):
            earlier = bisect_right(in_block, at, key=lambda placed: placed[0])
            return [in_block[max(0, earlier - 1)][1]]
        blocks = self._document.blocks
        for before in range(index, max(-1, index - _MOST_BLOCKS), -1):
            if in_block := self._objects_by_block.get(before):
                return [in_block[-1][1]]
            if blocks[before].kind == "heading":
                break
        return []

    def _is_creature(self, topic: Topic) -> bool:
        nature = self.natures.get(topic)
        return nature == "creature" if nature else topic.is_creature or topic.sort == "either"

    def _block_at(self, at: int) -> int:
        """The index of the block that holds a place in the text."""
        return bisect_right(self._document.blocks, at, key=lambda block: block.start) - 1

    def _doubt(self, said: Statement | Extent, line: Line) -> Source:
        return doubt_at(self._document.text, Extent(said.start, said.end), line)

    def _words(self, said: Statement | Extent) -> str:
        return shortened(" ".join(self._document.text[said.start : said.end].split()))


def doubt_at(text: str, extent: Extent, line: Line) -> Source:
    """The words in that stretch of a text, with the doubt that they raise."""
    return Source("check", text[extent.start : extent.end], *extent, doubt=str(line))


def _is_trait(statement: Statement) -> bool:
    return isinstance(statement.value, tuple)
