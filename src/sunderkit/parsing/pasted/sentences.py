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
from sunderkit.parsing.pasted.word_classes import is_only_adjective

Item = Noun | Term

_PRONOUNS = english.PRONOUNS | {"each", "both", "this", "these"}
# After these verbs a trait is not the subject's: "the altar grants resistance to fire".
_GIVING = word_set("grant grants give gives given gave confer confers bestows provides")
_MAKING = word_set("make makes made leave leaves left render renders")
_INSTRUMENTS = ("weapon", "tool")  # The kinds of things that are used on others.
_LIKENESSES = word_set("size shape form likeness image guise")
_PARTICLES = word_set("open down in through apart off into one of")  # As in "force open the door".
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
        self._first_antecedents = memory.antecedents("")
        self._clause = _Clause(antecedents=self._first_antecedents)
        self._in_mind = memory.latest
        self._outer_clauses: list[_Clause] = []
        self._latest_host: Topic | None = None  # That of the last bracket.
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
            self._pending.append((term.statement, self._clause_for(at)))
        elif term.text == "(":
            self._outer_clauses.append(self._clause)
            self._latest_host = self._host_before(at)
            if self._latest_host:
                self._clause = _Clause([self._latest_host], has_subject=True)
        elif term.text == ")" and self._outer_clauses:
            self._clause = self._outer_clauses.pop()
        elif term.text in _GIVING:
            self._clause = replace(self._clause, gives=True)
        elif term.text in _PRONOUNS and self._text_at(at + 1) != "of":
            self._read_pronoun(at, term.text)
        elif self._leads_to_figures(at) and (host := self._host_before(at)):
            self._clause = _Clause([host], has_subject=True)

    def _clause_for(self, at: int) -> _Clause:
        """The clause of the statement there. "Tar makes the roof vulnerable" is about the roof."""
        verb = self._text_at(at - 2)
        if verb not in _GIVING | _MAKING:
            return self._clause
        if receiver := self._topic_at.get(at - 1):
            return _Clause([receiver], has_subject=True)
        if self._text_at(at - 1) in ("it", "them"):
            figured = [topic for _, clause in self._pending for topic in clause.topics]
            return _Clause([], [*figured[-1:], *self._first_antecedents], has_subject=True)
        return self._clause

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
            if pronoun in ("he", "she"):
                antecedents = [self._person_called(at, antecedents)]
            is_dummy = self._text_at(at + 1) in ("takes", "requires") and not antecedents
            several = self._memory.several(pronoun)
            self._clause = _Clause(several, antecedents, has_subject=not is_dummy)
            self.subjects += antecedents[:1]

    def _person_called(self, at: int, antecedents: Sequence[Topic]) -> Topic:
        """Whom the "he" or "she" there stands for. It may be someone who has not been named."""
        if antecedents:
            return antecedents[0]
        pronoun = self._items[at]
        return Topic(pronoun.text, Extent(pronoun.start, pronoun.end), "", "person", self._block)

    def _opens_clause(self, at: int) -> bool:
        """Whether the noun or pronoun at that place is the subject of a new clause."""
        item, before = self._items[at], at - 1
        if isinstance(item, Noun) and item.determiner == "whose":
            return True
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

    def _is_comparison(self, at: int) -> bool:
        """Whether the noun there only says what a thing is like: "as big as a cart"."""
        noun, link = self._items[at], self._text_at(at - 1)
        if not isinstance(noun, Noun) or noun.determiner not in ("a", "an"):
            return link == "than"
        if link == "of" and at > 1:
            return self._items[at - 2].text.rpartition(" ")[2] in _LIKENESSES
        return link in ("like", "than") or (link == "as" and self._text_at(at - 3) == "as")

    def _read_noun(self, at: int, noun: Noun) -> None:
        if self._is_portion(at) or self._is_comparison(at):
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
            is_brought_in = noun.determiner in ("a", "an") and self._is_verb_at(at - 1)
            sorts = ("thing", "either", *["unknown"] * is_brought_in)
            if topic and topic.sort in sorts and not _is_substance(noun):
                self._objects.append(topic)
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
        known = memory.named(noun, self._block)
        if known and not known.has_member(noun):
            known.mention_again(noun, self._block)
            memory.add(known, noun.head)
            return known
        is_panel = noun.head == "panel" and noun.determiner in ("each", "every") and memory.latest
        if is_panel or (noun.head in english.PORTIONS and noun.sort != "thing"):
            return next(iter([*self.subjects[-1:], *memory.antecedents("")]), None)
        if (subject := self._subject_called(at, noun)) and noun.sort not in ("actor", "abstract"):
            subject.call(Topic.of(noun, self._block))
            memory.add(subject, noun.head)
            return subject
        if not self._may_have_figures(at, noun):
            return None
        topic = Topic.of(noun, self._block)
        topic.group, topic.whole = known, self._whole_of(at, noun)
        if topic.whole and noun.determiner == "its" and not topic.modifiers:
            topic.name = f"{topic.whole.head} {topic.name}".lstrip()
        memory.add(topic)
        return topic

    def _may_have_figures(self, at: int, noun: Noun) -> bool:
        """A place or an idea has figures only if they come straight after it. An actor has none."""
        following = self._text_at(at + 1)
        is_figured = following in ("has", "have") or (following == "(" and not self.subjects)
        return is_figured if noun.sort in ("place", "abstract") else noun.sort != "actor"

    def _subject_called(self, at: int, noun: Noun) -> Topic | None:
        """The subject, if the noun there only says what it is: "the orb is a lump of glass"."""
        is_in_apposition = self._text_at(at - 1) == "," and noun.determiner in ("a", "an")
        if is_in_apposition and noun.sort in ("person", "beast"):  # "Her second, a youth, has"
            earlier = self._topic_at.get(at - 2)
            return earlier if earlier and earlier.sort != "thing" else None
        verb = at - 2 if self._text_at(at - 1).endswith(("ed", "ly")) else at - 1
        if self._text_at(verb) not in ("is", "are") or self._text_at(verb - 1) in ("there", "here"):
            return None
        if self._text_at(verb - 1) == "this" and noun.sort == "person":
            return None
        clause = self._clause
        subjects = [*clause.topics, *clause.antecedents] if clause.has_subject else []
        return next(iter(subjects), None)

    def _whole_of(self, at: int, noun: Noun) -> Topic | None:
        """What a noun is part of, as in "the cage's lock", "its lid", or just "the lock"."""
        owner = Noun(noun.owner, noun.start, noun.start, "the")
        if noun.owner and owner.sort == "thing":
            return self._recall(owner)
        if noun.determiner == "whose":
            return next(reversed(self._topic_at.values()), None)
        is_fitting = noun.head in english.FITTINGS
        if noun.determiner not in ("its", "their") and not is_fitting:
            return None
        for later in self._items[at + 2 : at + 3]:
            is_linked = self._text_at(at + 1) in ("on", "of", "to")
            if is_linked and isinstance(later, Noun) and later.sort == "thing":
                return self._recall(later)
        return self._thing_in_mind(has_fittings=is_fitting)

    def _recall(self, noun: Noun) -> Topic:
        """The topic for a noun, which is a new one if the text has not spoken of it yet."""
        topic = self._memory.named(noun, self._block) or Topic.of(noun, self._block)
        self._memory.add(topic)
        return topic

    def _thing_in_mind(self, *, has_fittings: bool) -> Topic | None:
        """The thing last spoken of. For a lock or a lid, one that opens comes first."""
        in_mind = [*reversed(self.subjects), *self._objects[-1:], *self._memory.antecedents("its")]
        things = [
            each for each in in_mind if not each.is_creature and each.head not in english.FITTINGS
        ]
        if has_fittings:
            near = (each for each in things if each.block is things[0].block)
            things = [*(each for each in near if each.is_openable or each.has_figures), *things]
        return next(iter(things), None)

    def _host_before(self, at: int) -> Topic | None:
        """The noun that a bracket, a colon or a "with" at that place is attached to."""
        if self._text_at(at - 1) == ")":  # As in "a chain (AC 19, 10 hp) that can be burst".
            return self._latest_host
        before = self._place_of_noun_before(at)
        if before is None or self._is_instrument(before):
            return None
        if self._is_comparison(before):
            return next(reversed(self._topic_at.values()), None)
        host, noun = self._topic_at.get(before), self._items[before]
        if self.subjects and isinstance(noun, Noun) and _is_substance(noun):
            host = None
        # In "the chain holding the chandelier (", they are the chain's.
        holder = self._topic_at.get(before - 2)
        if self._text_at(before - 1) in _HOLDING and holder and holder.sort == "thing":
            host, before = holder, before - 2
        while earlier := self._placed_by(before, host):
            host, before = earlier, before - 2
        subject = next(iter(self._clause.topics), None)
        is_placed = self._text_at(before - 1) in english.PREPOSITIONS
        is_vague = not host or (is_placed and (host.sort == "unknown" or host.head in _SURFACES))
        return subject if is_vague and subject and subject.sort == "thing" else host

    def _place_of_noun_before(self, at: int) -> int | None:
        """Where the noun is that comes just before that place, but for a comma or an adverb."""
        before = at - 2 if self._text_at(at - 1) == "," else at - 1
        word = self._text_at(before)
        if word in ("it", "them") and self._text_at(before - 1) in english.PREPOSITIONS:
            before -= 2  # As in "the ladder beneath it (".
        elif word in _AFTER_HOST or word.endswith("ly") or is_only_adjective(word):
            before -= 1
        return before if before >= 0 and isinstance(self._items[before], Noun) else None

    def _is_instrument(self, at: int) -> bool:
        """Whether the noun there is only used on a thing: "chop it with an axe (AC 15, 9 hp)"."""
        noun, topic = self._items[at], self._topic_at.get(at)
        is_any = isinstance(noun, Noun) and noun.determiner in ("a", "an", "")
        is_used = self._text_at(at - 1) in ("with", "using", "does", "by")
        return is_any and is_used and topic is not None and topic.kind in _INSTRUMENTS

    def _placed_by(self, at: int, place: Topic | None) -> Topic | None:
        """The thing before, if the noun there only places it: "a door in the north wall"."""
        earlier, link = self._topic_at.get(at - 2), self._text_at(at - 1)
        if not earlier or link not in english.PREPOSITIONS:
            return None
        if place is None:
            return earlier
        if place.sort == "thing" and earlier.sort != "thing":
            return None
        is_of = link == "of" or (link == "to" and earlier.is_openable)
        is_backdrop = (place.sort != "thing" or place.head in _SURFACES) and not place.is_creature
        return earlier if is_of or is_backdrop else None

    def _owners(self, statement: Statement, clause: _Clause) -> list[Topic]:
        """The topics that a statement is about."""
        if topic := self._named_after(statement):
            return [topic]
        if isinstance(statement.value, tuple) and (clause.gives or clause.has_actor):
            return []
        topics = [each for each in clause.topics if not self._only_does(each, statement)]
        if topics:
            return topics
        topic = self._antecedent_for(statement, clause)
        if topic and statement.key and not statement.is_check:
            clause.topics = [topic]
        return [topic] if topic else []

    def _only_does(self, topic: Topic, statement: Statement) -> bool:
        """Whether it makes a check and is not its target: "a good kick (DC 15) snaps it"."""
        if not statement.is_check or topic.is_creature:
            return statement.is_check
        verb_end = statement.acts_on or 0
        after = next((item.text for item in self._items if item.start >= verb_end), "")
        is_new = topic.sort == "unknown" and not (topic.is_title or topic.statements)
        is_figured = any(topic in each.topics for said, each in self._pending if not said.is_check)
        return is_new and not is_figured and verb_end > statement.end and after in ("it", "them")

    def _antecedent_for(self, statement: Statement, clause: _Clause) -> Topic | None:
        """The owner of a statement whose clause has a pronoun for a subject, or has none."""
        earlier = [
            each
            for each in reversed(self._objects)
            if each.name_extent.start < statement.start and not self._is_only_used(each)
        ]
        is_unsaid = not clause.has_subject or clause.topics or not clause.antecedents
        antecedents = [*(earlier if is_unsaid else ()), *clause.antecedents]
        if statement.is_check and all(each.is_creature for each in antecedents):
            antecedents = [*earlier, *self._first_antecedents]  # As in "He has locked it (DC 20)".
        topic = likeliest(antecedents, statement)
        rival = next((each for each in antecedents[1:2] if each.sort == "thing"), None)
        if not topic or not rival or isinstance(statement.value, tuple):
            return topic
        if topic.sort == "beast" and not (
            topic.is_plural or topic.has_figures or rival.has_figures
        ):
            rival.is_doubtful = True  # As in "A kobold hides behind a barricade. It has AC 15."
            return rival
        return topic

    def _is_only_used(self, topic: Topic) -> bool:
        places = (at for at, each in self._topic_at.items() if each is topic)
        return all(map(self._is_instrument, places))

    def _named_after(self, statement: Statement) -> Topic | None:
        """The owner of a statement, if its noun follows: "an AC 13 door", "to force the door"."""
        for at, item in enumerate(self._items):
            is_this = isinstance(item, Term) and item.statement is statement
            if is_this and self._text_at(at - 1) in ("the", "a", "an") and at + 1 in self._topic_at:
                return self._topic_at[at + 1]
        return None if statement.acts_on is None else self._noun_after(statement.acts_on)

    def _noun_after(self, position: int) -> Topic | None:
        """The thing that a verb which ends there acts on, as "door" is in "force open the door"."""
        at = next((at for at, item in enumerate(self._items) if item.end > position), None)
        if at is None:
            return None
        while self._text_at(at) in _PARTICLES:
            at += 1
        if self._text_at(at) == "the" and self._text_at(at + 1) == FIGURE:
            at += 2
        while at < len(self._items) and self._is_portion(at):
            at += 2
        topic = self._topic_at.get(at)
        if topic is None:
            return None
        is_sure = topic.sort in ("thing", "either") or topic.statements or topic.is_title
        return topic if is_sure or topic in self.subjects else None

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
