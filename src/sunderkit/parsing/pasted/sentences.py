"""Reading one sentence: whose each of its statements is, and what it leaves in mind."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sunderkit.lexicon import word_set
from sunderkit.parsing.everyday.substances import substance_named
from sunderkit.parsing.pasted import english
from sunderkit.parsing.pasted.blocks import Block, Extent
from sunderkit.parsing.pasted.figures import Statement
from sunderkit.parsing.pasted.nouns import FIGURE, Noun, Term, nouns_and_terms, terms_of
from sunderkit.parsing.pasted.topics import Memory, Topic, likeliest

Item = Noun | Term

_PRONOUNS = english.PRONOUNS | {"each", "both", "this", "these"}
# After these verbs a trait is someone else's: "the altar grants resistance to fire".
_GIVING = ("grant", "grants", "give", "gives", "confer", "confers", "bestows", "provides")
# Nouns that mostly say where another thing is, as in "a door in the north wall (AC 15, 18 hp)".
_SURFACES = ("wall", "floor", "ceiling", "ground", "roof")
_HOLDING = word_set(
    "anchoring barring binding blocking connecting covering sealing securing supporting holding"
)
# One of these may stand between a noun and its bracket: "bash the grate in (AC 18, 25 hp)".
_AFTER_HOST = word_set("below above beyond here nearby inside in down open apart off itself")
_LONGEST_CLAUSE = 14  # The items between a subject and its verb.


@dataclass
class _Clause:
    """Whom the statements at one point of a sentence are about.

    Attributes:
        topics: Its subjects. "The door and the gate each have" has two.
        antecedents: What it may be about if its subject is a pronoun, or is left unsaid.
        has_subject: Whether its subject has been found.
        has_actor: Its subject only acts on a thing, as "a character" does.
        gives: Its verb is one of giving.
    """

    topics: list[Topic] = field(default_factory=list)
    antecedents: list[Topic] = field(default_factory=list)
    has_subject: bool = False
    has_actor: bool = False
    gives: bool = False


class SentenceReader:
    """Finds the owners of one sentence's statements, and updates the memory as it goes.

    Attributes:
        owned: Each statement with its topics, in order. One with no sure owner has none.
        subjects: The topics that the sentence is about.
    """

    def __init__(
        self,
        text: str,
        extent: Extent,
        statements: Sequence[Statement],
        block: Block,
        memory: Memory,
    ) -> None:
        self._block, self._memory = block, memory
        self._items = list(nouns_and_terms(text, terms_of(text, *extent, statements)))
        self._topic_at: dict[int, Topic] = {}
        self._clause = _Clause(antecedents=memory.antecedents(""))
        self._in_mind = memory.latest
        self._outer_clauses: list[_Clause] = []
        self._objects: list[Topic] = []
        self._pending: list[tuple[Statement, _Clause]] = []
        self.subjects: list[Topic] = []
        for at, item in enumerate(self._items):
            if isinstance(item, Noun):
                self._read_noun(at, item)
            else:
                self._read_term(at, item)
        # Figures settle what a pronoun stands for, and the checks in its clause then follow them.
        in_turn = sorted(self._pending, key=lambda pending: pending[0].is_check)
        owners = {each: self._owners(each, clause) for each, clause in in_turn}
        self.owned = [(each, owners[each]) for each, _ in self._pending]
        self._leave_in_mind()

    def _text_at(self, at: int) -> str:
        """The text of the term at that place, or "" for a noun or a place outside the sentence."""
        item = self._items[at] if 0 <= at < len(self._items) else None
        return item.text if isinstance(item, Term) else ""

    def _is_verb_at(self, at: int) -> bool:
        item = self._items[at] if 0 <= at < len(self._items) else None
        return isinstance(item, Term) and item.is_verb

    def _read_term(self, at: int, term: Term) -> None:
        if term.statement:
            self._pending.append((term.statement, self._clause))
        elif term.text == "(":
            self._outer_clauses.append(self._clause)
            if host := self._host_before(at):
                self._clause = _Clause([host], has_subject=True)
        elif term.text == ")" and self._outer_clauses:
            self._clause = self._outer_clauses.pop()
        elif term.text in _GIVING:
            self._clause = replace(self._clause, gives=True)
        elif term.text in _PRONOUNS and self._text_at(at + 1) != "of":
            self._read_pronoun(at, term.text)
        elif self._leads_to_figures(at) and (host := self._host_before(at)):
            self._clause = _Clause([host], has_subject=True)

    def _leads_to_figures(self, at: int) -> bool:
        """Whether the term is the "with", colon or "which has" between a noun and its figures."""
        text = self._text_at(at)
        if text in ("which", "that", "as", "each"):
            return self._text_at(at + 1) in english.AUXILIARIES | {"with"}
        ahead = [self._text_at(at + step) for step in (1, 2)]
        has_figure = ahead[0] == FIGURE or (ahead[0] in ("a", "an") and ahead[1] == FIGURE)
        return text in ("with", ":", "-", ";") and has_figure and not self._is_check_ahead(at)

    def _is_check_ahead(self, at: int) -> bool:
        """Whether it is the "with" of "force the door with a DC 15 check", which has no host."""
        ahead = (each for each in self._items[at + 1 : at + 3] if isinstance(each, Term))
        return any(each.statement and each.statement.is_check for each in ahead)

    def _read_pronoun(self, at: int, pronoun: str) -> None:
        if pronoun in ("each", "both") and self._clause.has_subject and not self._opens_clause(at):
            return
        if self._text_at(at - 1) in english.PREPOSITIONS and self._text_at(at - 1) != "of":
            return
        is_plain_subject = pronoun != "itself" and (pronoun != "one" or self._is_verb_at(at + 1))
        if pronoun in ("i", "you", "we"):
            self._clause = _Clause([], self._clause.antecedents, has_actor=True)
        elif is_plain_subject and (not self._clause.has_subject or self._opens_clause(at)):
            self._attend_to_sentence_so_far()
            antecedents = self._memory.antecedents(pronoun)
            is_dummy = self._text_at(at + 1) in ("takes", "requires") and not antecedents
            several = self._memory.several(pronoun)
            self._clause = _Clause(several, antecedents, has_subject=not is_dummy)
            self.subjects += antecedents[:1]

    def _opens_clause(self, at: int) -> bool:
        """Whether the noun or pronoun at that place is the subject of a new clause."""
        before = at - 1
        while self._text_at(before) in ("each", "of", "both", "one") or self._is_portion(before):
            before -= 1
        if before >= 0 and self._text_at(before) not in english.CONJUNCTIONS | {"("}:
            return False
        for later in range(at + 1, min(at + _LONGEST_CLAUSE, len(self._items))):
            if self._is_verb_at(later):
                return True
            if self._text_at(later) in (",", ";", ")", "and", "or", FIGURE):
                break
        return False

    def _is_portion(self, at: int) -> bool:
        item = self._items[at] if at >= 0 else None
        is_portion = isinstance(item, Noun) and item.head in english.PORTIONS
        return is_portion and self._text_at(at + 1) == "of"

    def _read_noun(self, at: int, noun: Noun) -> None:
        if self._is_portion(at):
            return
        topic = self._topic_for(at, noun)
        if topic:
            self._topic_at[at] = topic
        before = at - 1
        while self._text_at(before) == "of" and (
            self._is_portion(before - 1) or self._text_at(before - 1) in _PRONOUNS
        ):
            before -= 2
        is_placed = self._text_at(before) in english.PREPOSITIONS
        is_subject = self._opens_clause(at) or not (self._clause.has_subject or is_placed)
        if not is_subject:
            is_thing = topic and topic.sort in ("thing", "either") and not _is_substance(noun)
            self._objects += [topic] if topic and is_thing else []
        elif topic:
            self._take_subject(at, topic)
        elif noun.sort == "actor":
            self._clause = _Clause([], self._clause.antecedents, has_actor=True)

    def _take_subject(self, at: int, topic: Topic) -> None:
        clause = self._clause
        is_joined = self._text_at(at - 1) == "and" and self._follows_bare_subject(at - 1)
        topics = [*clause.topics, topic] if is_joined else [topic]
        has_actor = clause.has_actor and not clause.has_subject and not self._opens_clause(at)
        self._clause = _Clause(topics, clause.antecedents, has_subject=True, has_actor=has_actor)
        self.subjects.append(topic)

    def _follows_bare_subject(self, at: int) -> bool:
        """Whether no verb or figure lies between the "and" there and the subject before it."""
        for before in range(at - 1, -1, -1):
            if self._topic_at.get(before) in self._clause.topics:
                return True
            if self._is_verb_at(before) or self._text_at(before) in (FIGURE, ")"):
                break
        return False

    def _topic_for(self, at: int, noun: Noun) -> Topic | None:
        """The topic that a noun stands for, new or known. None for an actor, a place or an idea."""
        memory = self._memory
        if topic := memory.named(noun, self._block):
            topic.modifiers |= Topic.of(noun, self._block).modifiers
            if not topic.is_title and len(noun.text.split()) > len(topic.name.split()):
                topic.name, topic.name_extent = noun.text, Extent(noun.start, noun.end)
            topic.is_plural = noun.is_plural or noun.determiner == "each"
            topic.is_one_of_many |= topic.is_plural
            topic.block = self._block
            memory.add(topic, noun.head)
            return topic
        if (noun.head in english.PORTIONS and noun.sort != "thing") or (
            noun.head == "panel" and memory.latest
        ):
            return next(iter([*self.subjects[-1:], *memory.antecedents("")]), None)
        if (subject := self._subject_called(at)) and noun.sort not in ("actor", "abstract"):
            memory.add(subject, noun.head)
            called = Topic.of(noun, self._block)
            subject.modifiers |= called.modifiers
            if called.is_creature or (subject.sort == "unknown" and called.sort == "thing"):
                subject.sort = called.sort
            return subject
        following = self._text_at(at + 1)
        is_figured = following in ("has", "have") or (following == "(" and not self.subjects)
        if noun.sort in ("actor", "place", "abstract") and not (
            is_figured and noun.sort != "actor"
        ):
            return None
        topic = Topic.of(noun, self._block)
        topic.whole = self._whole_of(at, noun)
        if topic.whole and noun.determiner == "its" and not topic.modifiers:
            topic.name = f"{topic.whole.head} {topic.name}".lstrip()
        memory.add(topic)
        return topic

    def _subject_called(self, at: int) -> Topic | None:
        """The subject, if the noun there only says what it is: "the orb is a lump of glass"."""
        verb = at - 2 if self._text_at(at - 1).endswith(("ed", "ly")) else at - 1
        if self._text_at(verb) not in ("is", "are") or self._text_at(verb - 1) in ("there", "here"):
            return None
        clause = self._clause
        return (
            next(iter([*clause.topics, *clause.antecedents]), None) if clause.has_subject else None
        )

    def _whole_of(self, at: int, noun: Noun) -> Topic | None:
        """What a noun is part of, as in "the cage's lock", "its lid", or just "the lock"."""
        if noun.owner:
            owner = Noun(noun.owner, noun.start, noun.start, "the")
            if owner.sort == "thing":
                whole = self._memory.named(owner, self._block) or Topic.of(owner, self._block)
                self._memory.add(whole)
                return whole
        if noun.determiner not in ("its", "their") and noun.head not in english.FITTINGS:
            return None
        following = (
            self._items[at + 2]
            if self._text_at(at + 1) in ("on", "of", "to") and self._items[at + 2 :]
            else None
        )
        if isinstance(following, Noun) and following.sort == "thing":
            whole = self._memory.named(following, self._block) or Topic.of(following, self._block)
            self._memory.add(whole)
            return whole
        in_mind = [*reversed(self.subjects), *self._objects[-1:], *self._memory.antecedents("its")]
        things = [
            each for each in in_mind if not each.is_creature and each.head not in english.FITTINGS
        ]
        if noun.determiner not in ("its", "their"):
            near = (each for each in things if each.block is things[0].block)
            things = [*(each for each in near if each.is_openable or each.has_figures), *things]
        return next(iter(things), None)

    def _host_before(self, at: int) -> Topic | None:
        """The noun that a bracket, a colon or a "with" at that place is attached to."""
        before = at - 1
        if self._text_at(before) == ",":
            before -= 1
        if (
            self._text_at(before) in ("it", "them")
            and self._text_at(before - 1) in english.PREPOSITIONS
        ):
            before -= 2  # As in "the ladder beneath it (".
        elif self._text_at(before) in _AFTER_HOST or self._text_at(before).endswith("ly"):
            before -= 1
        if before < 0 or not isinstance(self._items[before], Noun):
            return None
        host = self._topic_at.get(before)
        noun = self._items[before]
        if self.subjects and isinstance(noun, Noun) and _is_substance(noun):
            host = None
        # In "the chain holding the chandelier (", they are the chain's.
        holder = self._topic_at.get(before - 2)
        if self._text_at(before - 1) in _HOLDING and holder and holder.sort == "thing":
            host, before = holder, before - 2
        # In "a door in the north wall (", the figures are the door's.
        while self._text_at(before - 1) in english.PREPOSITIONS and before >= 2:
            earlier = self._topic_at.get(before - 2)
            link = self._text_at(before - 1)
            is_of = link == "of" or (link == "to" and earlier is not None and earlier.is_openable)
            is_backdrop = host is None or host.sort != "thing" or host.head in _SURFACES
            if (
                not earlier
                or not (is_of or is_backdrop)
                or (host and host.is_creature and not is_of)
            ):
                break
            if earlier.sort != "thing" and host and host.sort == "thing":
                break
            host, before = earlier, before - 2
        subject = next(iter(self._clause.topics), None)
        is_placed = self._text_at(before - 1) in english.PREPOSITIONS
        is_vague = host is None or (
            is_placed and (host.sort == "unknown" or host.head in _SURFACES)
        )
        return subject if is_vague and subject and subject.sort == "thing" else host

    def _owners(self, statement: Statement, clause: _Clause) -> list[Topic]:
        """The topics that a statement is about."""
        if statement.acts_on is not None and (topic := self._noun_after(statement.acts_on)):
            return [topic]
        is_trait = isinstance(statement.value, tuple)
        if is_trait and (clause.gives or clause.has_actor):
            return []
        topics = [each for each in clause.topics if not (statement.is_check and each.is_creature)]
        if topics:
            return topics
        earlier = [each for each in self._objects if each.name_extent.start < statement.start]
        is_unsaid = not clause.has_subject or clause.topics or not clause.antecedents
        antecedents = [*(earlier[::-1] if is_unsaid else ()), *clause.antecedents]
        if not (topic := likeliest(antecedents, statement)):
            return []
        rival = next((each for each in antecedents[1:2] if each.sort == "thing"), None)
        is_lone_beast = topic.sort == "beast" and not topic.is_plural and not topic.has_figures
        if is_lone_beast and not is_trait and rival and not rival.has_figures:
            topic = rival  # As in "A kobold hides behind a barricade. It has AC 15."
            topic.is_doubtful = True
        if not statement.is_check and statement.key:
            clause.topics = [topic]
        return [topic]

    def _noun_after(self, position: int) -> Topic | None:
        """The thing that a verb which ends there acts on, as "door" is in "force open the door"."""
        at = next((at for at, item in enumerate(self._items) if item.end > position), None)
        if at is None:
            return None
        while self._text_at(at) in (
            "open",
            "down",
            "in",
            "through",
            "apart",
            "off",
            "into",
            "one",
            "of",
        ):
            at += 1
        while self._is_portion(at) if at < len(self._items) else False:
            at += 2
        topic = self._topic_at.get(at)
        is_sure = topic and (
            topic.sort in ("thing", "either") or topic.statements or topic.is_title
        )
        return topic if is_sure or (topic and topic in self.subjects) else None

    def _attend_to_sentence_so_far(self) -> None:
        """Let a pronoun stand for what this sentence has named before it, subjects first."""
        for topic in (*reversed(self._objects), *self.subjects):
            self._attend_to(topic)

    def _attend_to(self, topic: Topic) -> None:
        """Put a topic foremost in the memory. A part puts the thing that it is part of there."""
        is_part = topic.whole is not None and not topic.has_figures
        self._memory.attend_to(topic.whole if is_part and topic.whole else topic)

    def _leave_in_mind(self) -> None:
        """Order the memory for the next sentence: what has figures, subjects, then the rest."""
        in_mind = self._in_mind
        has_pronoun = any(self._text_at(at) in ("it", "them") for at in range(len(self._items)))
        things = [topic for topic in self.subjects if not topic.is_creature]
        for topic in reversed(self._objects):
            self._attend_to(topic)
        if in_mind and (has_pronoun or not self._objects) and not things:
            self._memory.attend_to(in_mind)
        for topic in self.subjects:
            self._attend_to(topic)
        self._memory.group = self._clause.topics if self._clause.topics[1:] else []
        for statement, topics in self.owned:
            for topic in topics if statement.key else ():
                self._attend_to(topic) if statement.is_check else self._memory.attend_to(topic)


def _is_substance(noun: Noun) -> bool:
    """Whether it only says what a thing is made of, as "oak" does and "the ice" does not."""
    return not noun.determiner and bool(substance_named(noun.head))
