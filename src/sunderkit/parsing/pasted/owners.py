"""Going through a document's blocks, to give each statement to the topic that it is about."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from sunderkit.parsing.pasted import english
from sunderkit.parsing.pasted.blocks import Block, Document, Extent, name_in_title
from sunderkit.parsing.pasted.figures import Statement
from sunderkit.parsing.pasted.nouns import Noun, nouns_and_terms, terms_of
from sunderkit.parsing.pasted.sentences import SentenceReader
from sunderkit.parsing.pasted.topics import Memory, Topic
from sunderkit.parsing.pasted.word_classes import is_solid, sort_of_name
from sunderkit.vocabulary.names import words

_RANK = re.compile(r"(?i)\b(?:hazard|creature|vehicle|item|cr)\s-?\d")
# A part of a hazard, named before its figure: "AC 28; Trapdoor Hardness 9, Trapdoor HP 36".
_PART = re.compile(r"(?:^|[;,)]\s|(?<=[\d.])\s)((?:[A-Z][a-z']+\s){1,3})$")
_OF_CREATURES = re.compile(r"(?i)\bspeed\b|\s\+\d")  # A speed or a bonus in a stat line.
_OR = re.compile(r"[^.]{0,30}\bor\s")
_DEED = re.compile(  # A label for an act: "Forcing the door", but not "Painting of the duke".
    r"\w+ing\b(?! (?:at|by|of|on|over|to|between) )|on "
    r"|(?:break|force|pick|open|destroy|bash|smash|cut|bend)\b"
)
_GOES_ON = re.compile(
    r"(?:locked|stuck|barred|trapped|countermeasures?|notes?|special|\w+ (?:it|them)\b.*)\W*"
)
_MOST_AHEAD = 4  # The statements within which a second set of figures must be complete.


class Owners:
    """A document's topics, each with the statements that are about it.

    Args:
        document: The text and its blocks.
        statements: All that the text states, in order.
        required: The keys of the figures that every object has. The last is that of its points.

    Attributes:
        topics: Each topic of which something is stated.
        named: Each topic that a noun of the prose stands for.
    """

    def __init__(
        self, document: Document, statements: Sequence[Statement], required: Sequence[str]
    ) -> None:
        self._document, self._text = document, document.text
        self._statements, self._required = statements, required
        self._starts = [each.start for each in statements]
        self._memory = Memory()
        self._title: Topic | None = None  # The topic of the section's heading.
        self._label: Topic | None = None  # The topic of the last paragraph's run-in label.
        self._is_stat_block = False  # Whether the section's stat lines are surely the title's.
        self._successors: dict[Topic, Topic] = {}  # For a second set of figures under one name.
        self._parts: dict[Topic, dict[str, Topic]] = {}
        self._topics: dict[Topic, None] = {}
        self.named: dict[Topic, None] = {}
        self._first_owner: dict[Statement, Topic] = {}
        for at, block in enumerate(document.blocks):
            self._read_block(block, document.blocks[at + 1 : at + 2])
        self._share_among_parts()
        self._share_among_members()
        self._move_checks_to_wholes()
        self._adopt_loose_checks()
        self.topics = [topic for topic in self._topics if topic.statements]

    def _between(self, start: int, end: int) -> Sequence[Statement]:
        """The statements that start in that stretch of the text."""
        return self._statements[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def _read_block(self, block: Block, following: Sequence[Block]) -> None:
        has_statements = bool(self._between(block.start, block.end))
        if block.kind == "heading" and not has_statements:
            self._open_section(block, following)
        elif block.kind == "subtitle" and self._title and not has_statements:
            self._title.extents.append(Extent(block.start, block.end))
        elif block.kind == "field" or self._between(block.start, block.start + 1):
            self._read_stat_line(block)
        else:
            self._read_prose(block)

    def _open_section(self, heading: Block, following: Sequence[Block]) -> None:
        """Begin afresh under a heading. A creature's stat block only interrupts its room."""
        title = self._topic_of_title(heading, heading.end)
        has_rank = bool(_RANK.search(self._text, heading.start, heading.end))
        self._is_stat_block = has_rank or any(b.kind in ("field", "subtitle") for b in following)
        if self._is_stat_block:
            self._memory.change_subject()
        else:
            self._memory = Memory()
        self._title, self._label = title, None
        if title:
            self._memory.add(title)
            if self._is_stat_block or title.sort not in ("place", "abstract"):
                self._memory.attend_to(title)

    def _topic_of_title(self, block: Block, end: int) -> Topic | None:
        """A new topic for a heading or a label, or None if it names nothing."""
        name = name_in_title(self._text[block.start : end])
        noun = re.split(rf"(?i),| (?:{'|'.join(english.PREPOSITIONS)}) ", name)[0]
        stems = words(noun)
        if not stems or (
            stems[-1] in english.SECTION_TITLES and (block.kind != "heading" or len(stems) == 1)
        ):
            return None
        start = max(self._text.find(name, block.start, end), block.start)
        extent = Extent(start, start + len(name))
        sort = sort_of_name(noun)
        if sort == "unknown" and block.kind != "heading" and is_solid(stems[-1]):
            sort = "thing"
        topic = Topic(name, extent, stems[-1], sort, block, set(stems[:-1]), is_title=True)
        topic.is_plural = topic.is_one_of_many = Noun(noun, *extent).is_plural
        topic.may_be_a_name = not topic.is_plural
        topic.extents.append(Extent(block.start, end))
        return topic

    def _read_stat_line(self, block: Block) -> None:
        """Read a line that begins with a figure or a field's label, and so names no subject."""
        title, latest = self._title, self._memory.latest
        owner = latest
        if title and not self._is_complete(title) and not self._is_midway(latest):
            owner = self._named_in_prose(title, block) or title
        if self._label and self._label.sort == "thing" and not self._is_midway(latest):
            owner = owner if self._label.has_figures else self._label
        if owner is None:
            owner = Topic("", Extent(block.start, block.start), "", "unknown", block, is_title=True)
        owner.extents.append(Extent(block.start, block.end))
        for statement in self._between(block.start, block.end):
            self._give(statement, self._part_for(statement, owner, block) or owner)
        self._memory.attend_to(self._successors.get(owner, owner))

    def _named_in_prose(self, title: Topic, stat_line: Block) -> Topic | None:
        """What the prose under a heading leads up to, if a stat line is for that instead."""
        latest = self._memory.latest
        if self._is_stat_block or latest is None:
            return None
        if latest.is_creature and _OF_CREATURES.search(self._text, stat_line.start, stat_line.end):
            return latest
        if title.sort == "thing" and latest.sort == "thing":
            is_in_passing = not latest.extents and not latest.is_openable
            return None if is_in_passing else latest
        if title.sort == "thing" or title.is_creature:
            return latest if latest.sort == "thing" else None
        near = (each for each in self._memory.antecedents("") if each.block is latest.block)
        return next((each for each in near if each.is_solid and not each.has_figures), None)

    def _is_complete(self, topic: Topic) -> bool:
        return all(map(topic.has, self._required))

    def _is_midway(self, topic: Topic | None) -> bool:
        """Whether a topic is a label's, or has some figures already, so that more may follow."""
        return topic is not None and (
            topic.has_figures or (topic.is_title and not self._is_stat_block)
        )

    def _part_for(self, statement: Statement, whole: Topic, block: Block) -> Topic | None:
        """The part of a hazard that a figure in its stat line is for, if it names one."""
        parts = self._parts.setdefault(whole, {})
        named = _PART.search(self._text[max(block.start, statement.start - 60) : statement.start])
        if (
            named
            and statement.key in self._required
            and not re.match(english.FIELDS + r"\b", named[1].lower())
        ):
            name = named[1].strip()
            if name not in parts:
                extent = Extent(statement.start - len(named[1]), statement.start - 1)
                head = "".join(words(name)[-1:])
                parts[name] = Topic(name, extent, head, "thing", block, is_title=True, whole=whole)
                parts[name].extents.append(Extent(block.start, block.end))
            return parts[name]
        is_shared = isinstance(statement.value, tuple) or statement.is_check
        return None if is_shared or not parts else [*parts.values()][-1]

    def _read_prose(self, block: Block) -> None:
        is_labelled = block.label_end > block.start and not self._is_label_in_sentence(block)
        label = self._label = self._read_label(block) if is_labelled else None
        figured: dict[Topic, None] = {}
        for sentence in self._document.sentences(block):
            start = max(sentence.start, block.label_end) if is_labelled else sentence.start
            extent = Extent(start, sentence.end)
            reader = SentenceReader(
                self._text, extent, self._between(*sentence), block, self._memory
            )
            self.named |= dict.fromkeys(reader.named)
            for topic in reader.subjects:
                topic.extents.append(sentence)
            unowned = [statement for statement, topics in reader.owned if not topics]
            has_figures = any(statement.key in self._required for statement in unowned)
            fallback = [self._unnamed_topic(block, sentence)] if has_figures else []
            for statement, topics in reader.owned:
                for topic in topics or fallback:
                    figured[self._give(statement, topic, sentence)] = None
        if label:
            self._settle_label(label, block, [each for each in figured if each.has_figures])

    def _unnamed_topic(self, block: Block, sentence: Extent) -> Topic:
        """The owner of figures that no noun is found for: the heading's, or else a nameless one."""
        topic = self._title
        if topic is None or self._is_complete(topic):
            topic = Topic("", Extent(sentence.start, sentence.start), "", "unknown", block)
        self._memory.attend_to(topic)
        return topic

    def _is_label_in_sentence(self, block: Block) -> bool:
        """Whether a label goes on about the same thing, as "Forcing the door" and "Locked" do."""
        terms = terms_of(self._text, block.start, block.label_end)
        items = list(nouns_and_terms(self._text, terms))
        said = self._text[block.start : block.label_end].lower()
        has_object = any(isinstance(each, Noun) and each.determiner for each in items[1:])
        is_thing = is_solid("".join(words(said)[-1:])) and not said.startswith(("bend ", "pick "))
        if _DEED.match(said) and (has_object or not is_thing):
            return True
        is_verb_first = has_object and not isinstance(items[0], Noun) and "ing " not in said
        return is_verb_first or bool(_GOES_ON.fullmatch(said))

    def _read_label(self, block: Block) -> Topic | None:
        """Turn to what a run-in label names. None if it names nothing, as "Treasure" does."""
        label, in_mind = self._topic_of_title(block, block.label_end), self._memory.latest
        self._memory.change_subject()
        if label is None:
            return None
        if label.head in english.FITTINGS and in_mind and not label.modifiers:
            label.whole = in_mind
        known = self._memory.named(Noun(label.name, *label.name_extent, "the"), block)
        is_bare = known and not (known.is_title or known.has_figures or known.is_one_of_many)
        if known and is_bare and known.sort in ("thing", "unknown"):
            label = known.titled(label)  # Prose brought it in, and this block gives its figures.
        self._memory.add(label)
        self._memory.attend_to(label)
        return label

    def _settle_label(self, label: Topic, block: Block, figured: Sequence[Topic]) -> None:
        """If a labelled block has figures for one thing, by another noun, that is the label's."""
        if label in figured or not figured:
            label.extents.append(Extent(block.start, block.end))
            return
        only, *more = figured
        only.is_doubtful |= label.is_creature and only.may_be_a_name  # As in "Gnome: Pike, AC 10".
        is_another_thing = label.is_openable and only.sort == "thing" and not only.is_openable
        if not (more or only.is_creature or only.whole is label or is_another_thing):
            only.statements += label.statements
            label.statements = []

    def _give(self, statement: Statement, topic: Topic, sentence: Extent | None = None) -> Topic:
        """Add a statement to a topic, and return the topic that got it.

        If the statement begins a second full set of figures, a new topic of the same name gets it.
        """
        first, topic = topic, self._successors.get(topic, topic)
        is_repeated = statement.key in self._required and topic.has(statement.key)
        if is_repeated and (successor := self._second_set(statement, topic)):
            self._successors[first] = topic = successor
        topic.statements.append(statement)
        if sentence and sentence not in topic.extents[-3:]:
            topic.extents.append(sentence)
        self._topics[topic] = None
        self._first_owner.setdefault(statement, topic)
        return topic

    def _second_set(self, statement: Statement, topic: Topic) -> Topic | None:
        """A namesake of the topic, if a figure that it has already begins another whole set."""
        namesake = replace(topic, statements=[], extents=[], modifiers=set(topic.modifiers))
        last = topic.statements[-1]
        if statement.key == self._required[-1] and _OR.fullmatch(
            self._text, last.end, statement.start
        ):
            # Points alone after an "or" are for another size of the same thing.
            namesake.statements = [e for e in topic.statements if e.key in self._required[:-1]]
            return namesake
        at = bisect_left(self._starts, statement.start)
        ahead = self._statements[at : at + _MOST_AHEAD]
        is_whole = {*self._required} <= {each.key for each in ahead}
        namesake.is_namesake = max(topic.mentions, default=0) < last.end
        return namesake if is_whole and self._is_complete(topic) else None

    def _share_among_parts(self) -> None:
        """Give each part of a hazard what its stat line says of the whole, such as its AC."""
        for whole, parts in self._parts.items():
            shared = [each for each in whole.statements if each.key not in self._required]
            if "ac" in self._required:
                shared += [each for each in whole.statements if each.key == "ac"]
            for part in parts.values():
                part.statements += [each for each in shared if not part.has(each.key)]
            if parts and not self._is_complete(whole):
                whole.statements = []

    def _share_among_members(self) -> None:
        """Give each gate with figures what is said of "both gates"."""
        members = [each for each in self._topics if each.group and each.has_figures]
        groups = {each.group: each.group.statements for each in members if each.group}
        for group, shared in groups.items():
            for member in members:
                if member.group is group:
                    member.statements += [each for each in shared if not member.has(each.key)]
            if not self._is_complete(group):
                group.statements = []

    def _move_checks_to_wholes(self) -> None:
        """Give a check against a lock or a lid to its thing, unless the part has figures too."""
        for topic in list(self._topics):
            is_part = topic.head in english.FITTINGS or (topic.whole and topic.is_openable)
            if not is_part or self._is_complete(topic):
                continue
            check = next((each for each in topic.statements if each.is_check), None)
            is_likely = check and self._is_plainly_for(check, topic.whole, topic.block)
            likely = topic.whole if is_likely else None
            if whole := likely or self._only_object_in(topic.block) or topic.whole:
                successor = self._successors.get(whole)
                if successor and successor.statements[0].start < topic.name_extent.start:
                    whole = successor
                whole.statements += [each for each in topic.statements if each.is_check]
                topic.statements = [each for each in topic.statements if not each.is_check]
                self._topics[whole] = None

    def _adopt_loose_checks(self) -> None:
        """Give a block's one object each check to force or pick that is against nothing else."""
        for block in self._document.blocks:
            loose = [
                each
                for each in self._between(block.start, block.end)
                if each.is_check and each.key
                if not self._is_plainly_for(each, self._first_owner.get(each), block)
            ]
            if loose and (only := self._only_object_in(block)) and not only.is_creature:
                only.statements += [each for each in loose if not only.has(each.key)]

    def _is_plainly_for(self, check: Statement, owner: Topic | None, block: Block) -> bool:
        """Whether a check has an owner that has figures, or that the text ties to it."""
        if owner is None or not self._may_be_opened(owner, block):
            return False
        return owner.has_figures or owner.is_tied_to(check, self._document)

    def _may_be_opened(self, owner: Topic | None, block: Block) -> bool:
        """Whether a check's owner has figures, or opens, or is a thing that the block names."""
        if owner is None or owner.has_figures:
            return owner is not None
        is_named = owner.head in self._document.line[block.start : block.end]
        if owner.is_openable:
            return is_named or owner.block.kind != "heading"
        return is_named and (bool(owner.kind) or owner.sort == "either")

    def _only_object_in(self, block: Block) -> Topic | None:
        """The one thing that a block gives figures for, if it gives them for just one."""
        owners = {self._first_owner.get(each) for each in self._between(block.start, block.end)}
        complete = [each for each in owners if each and self._is_complete(each)]
        return complete[0] if len(complete) == 1 else None
