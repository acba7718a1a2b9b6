"""Reading one sentence: whose each of its statements is, and what it leaves in mind."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sunderkit.lexicon import word_set
from sunderkit.parsing.pasted import english
from sunderkit.parsing.pasted.blocks import Block, Extent, is_subtitle
from sunderkit.parsing.pasted.figures import Statement
from sunderkit.parsing.pasted.hosts import Hosts
from sunderkit.parsing.pasted.nouns import FIGURE, Noun, Term
from sunderkit.parsing.pasted.syntax import Sentence
from sunderkit.parsing.pasted.topics import ONLY_OF_OBJECTS, Memory, Topic, likeliest

_PRONOUNS = english.PRONOUNS | {"each", "both", "this", "these"}
_MAKING = word_set("make makes made leave leaves left render renders")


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
        self._sentence = Sentence(text, extent, statements)
        self._topic_at: dict[int, Topic] = {}
        self._hosts = Hosts(self._sentence, self._topic_at)
        self._first_antecedents = memory.antecedents("")
        self._clause = _Clause(antecedents=self._first_antecedents)
        self._in_mind = memory.latest
        self._outer_clauses: list[_Clause] = []
        self._latest_host: Topic | None = None  # The thing that the last bracket was attached to.
        self._objects: list[Topic] = []
        self._pending: list[tuple[Statement, _Clause]] = []
        self._given: dict[Topic, list[Statement]] = defaultdict(list)  # This sentence's figures.
        self.subjects: list[Topic] = []
        if self._sentence.lacks_subject:  # As after a label: "Pit prop: holds up the roof."
            self._clause.has_subject, self.subjects = True, self._first_antecedents[:1]
        for at, item in enumerate(self._sentence.items):
            if isinstance(item, Noun):
                self._read_noun(at, item)
            else:
                self._read_term(at, item)
        # Figures settle what a pronoun stands for, and the checks in its clause then follow them.
        in_turn = sorted(self._pending, key=lambda pending: pending[0].is_check)
        owners = {each: self._owners(each, clause) for each, clause in in_turn}
        self.owned = [(each, owners[each]) for each, _ in self._pending]
        self._leave_in_mind()

    @property
    def named(self) -> list[Topic]:
        """The topic of each of the sentence's nouns."""
        return list(self._topic_at.values())

    def _read_term(self, at: int, term: Term) -> None:
        if term.statement:
            self._pending.append((term.statement, self._clause_for(at)))
        elif term.text == "(":
            self._outer_clauses.append(self._clause)
            self._latest_host = self._host_before(at)
            if self._latest_host:
                self._clause = _Clause([self._latest_host], has_subject=True)
            elif self._has_creature_for_subject() and self._is_about_a_thing(at):
                known = (*self.subjects, *self._first_antecedents)
                self._clause = _Clause([], [each for each in known if not each.is_creature])
        elif term.text == ")" and self._outer_clauses:
            self._clause = self._outer_clauses.pop()
        elif term.text in english.GIVING:
            self._clause = replace(self._clause, gives=True)
        elif term.text in _PRONOUNS and self._sentence.word(at + 1) != "of":
            self._read_pronoun(at, term.text)
        elif self._sentence.leads_to_figures(at) and (host := self._host_before(at)):
            self._clause = _Clause([host], has_subject=True)

    def _has_creature_for_subject(self) -> bool:
        clause = self._clause
        subjects = clause.topics or (clause.antecedents[:1] if clause.has_subject else [])
        return any(each.is_creature for each in subjects)

    def _is_about_a_thing(self, at: int) -> bool:
        """Whether the bracket there follows an "it", or opens with an object's figure."""
        statement = self._sentence.statement(at + 1)
        has_figure_of_object = statement is not None and statement.key in ONLY_OF_OBJECTS
        return has_figure_of_object or self._sentence.word(at - 1) == "it"

    def _clause_for(self, at: int) -> _Clause:
        """The clause of the statement there. "Tar makes the roof vulnerable" is about the roof."""
        verb = self._sentence.word(at - 2)
        if verb not in english.GIVING | _MAKING:
            return self._clause
        if receiver := self._topic_at.get(at - 1):
            return _Clause([receiver], has_subject=True)
        if self._sentence.word(at - 1) in ("it", "them"):
            figured = [topic for _, clause in self._pending for topic in clause.topics]
            return _Clause([], [*figured[-1:], *self._first_antecedents], has_subject=True)
        return self._clause

    def _read_pronoun(self, at: int, pronoun: str) -> None:
        sentence = self._sentence
        has_own_verb = pronoun == "it's" or (pronoun == "it" and sentence.word(at + 1) == "has")
        follows_subject = self._clause.has_subject and not (
            has_own_verb or sentence.opens_clause(at)
        )
        if pronoun in ("each", "both") and follows_subject:
            return
        if sentence.word(at - 1) in english.PREPOSITIONS - {"of"}:
            return
        is_plain_subject = pronoun != "itself" and (pronoun != "one" or sentence.is_verb(at + 1))
        if pronoun in ("i", "you", "we") or (pronoun == "they" and self._is_the_party(at)):
            self._clause = _Clause([], self._clause.antecedents, has_actor=True)
        elif is_plain_subject and not follows_subject:
            self._attend_to_sentence_so_far()
            antecedents = self._memory.antecedents(pronoun)
            if pronoun in ("he", "she"):
                antecedents = [self._person_called(at, antecedents)]
            is_dummy = self._sentence.word(at + 1) in ("takes", "requires") and not antecedents
            several = self._memory.several(pronoun)
            self._clause = _Clause(several, antecedents, has_subject=not is_dummy)
            self.subjects += antecedents[:1]

    def _is_the_party(self, at: int) -> bool:
        """Whether the "they" there acts on an "it", or has nothing in the plural to stand for."""
        known = (*self._topic_at.values(), *self._memory.antecedents("they"))
        has_several = self._memory.group or any(each.is_one_of_many for each in known)
        has_figures = self._sentence.word(at + 1) in ("have", "are", "each", "both")
        return self._sentence.has_it_after(at) or not (has_several or has_figures)

    def _person_called(self, at: int, antecedents: Sequence[Topic]) -> Topic:
        """Whom the "he" or "she" there stands for. It may be someone who has not been named."""
        if antecedents:
            return antecedents[0]
        pronoun = self._sentence.items[at]
        return Topic(pronoun.text, Extent(pronoun.start, pronoun.end), "", "person", self._block)

    def _read_noun(self, at: int, noun: Noun) -> None:
        sentence = self._sentence
        if sentence.is_portion(at) or sentence.is_comparison(at) or sentence.is_denied(at):
            return
        topic = self._topic_for(at, noun)
        if topic:
            self._topic_at[at] = topic
            topic.mentions.append(noun.start)
        before = at - 1
        while self._sentence.word(before) == "of" and (
            self._sentence.is_portion(before - 1) or self._sentence.word(before - 1) in _PRONOUNS
        ):
            before -= 2
        is_placed = self._sentence.word(before) in english.PREPOSITIONS
        is_picked = self._sentence.word(before).startswith("pick")
        is_acted_on = is_placed or is_picked or self._hosts.is_instrument(at)
        is_subject = self._sentence.opens_clause(at) or not (
            self._clause.has_subject or is_acted_on
        )
        if not is_subject:
            if topic and self._is_worth_noting(at, topic) and not noun.is_substance:
                self._objects.append(topic)
        elif topic:
            self._take_subject(at, topic)
        elif noun.sort == "actor":
            self._clause = _Clause([], self._clause.antecedents, has_actor=True)

    def _is_worth_noting(self, at: int, topic: Topic) -> bool:
        """Whether a pronoun may later stand for the noun there, though it is no subject."""
        sentence = self._sentence
        if topic.sort != "unknown":
            return topic.sort in ("thing", "either")
        follows_verb = sentence.is_verb(at - 1) or sentence.word(at - 1) == "by"
        return sentence.is_struck(at) or (follows_verb and sentence.determiner(at) in ("a", "an"))

    def _take_subject(self, at: int, topic: Topic) -> None:
        clause = self._clause
        is_joined = self._sentence.word(at - 1) == "and" and self._follows_bare_subject(at - 1)
        topics = [*clause.topics, topic] if is_joined else [topic]
        has_actor = (
            clause.has_actor and not clause.has_subject and not self._sentence.opens_clause(at)
        )
        self._clause = _Clause(topics, clause.antecedents, has_subject=True, has_actor=has_actor)
        self.subjects.append(topic)

    def _follows_bare_subject(self, at: int) -> bool:
        """Whether no verb or figure lies between the "and" there and the subject before it."""
        for before in range(at - 1, -1, -1):
            if self._topic_at.get(before) in self._clause.topics:
                return True
            if self._sentence.is_verb(before) or self._sentence.word(before) in (FIGURE, ")"):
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
        if noun.head in english.ORDINALS and noun.determiner == "the":
            return next((each for each in memory.antecedents("they") if each.is_one_of_many), None)
        if noun.head in english.ANY_THING and noun.determiner in ("the", "this"):
            near = (each for each in memory.antecedents("it") if each.block is self._block)
            if thing := next((each for each in near if each.sort == "thing"), None):
                return thing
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
        is_its_own = noun.determiner == "its" and not topic.modifiers
        if is_its_own and topic.whole and topic.whole.sort == "thing":
            topic.name = f"{topic.whole.head} {topic.name}".lstrip()
        memory.add(topic)
        return topic

    def _may_have_figures(self, at: int, noun: Noun) -> bool:
        """Whether a noun may own figures. A place or an idea may if they come straight after."""
        following = self._sentence.word(at + 1)
        has = following in ("has", "have") and not self._sentence.word(at + 2).endswith("ed")
        is_figured = has or (following == "(" and not self.subjects)
        return is_figured if noun.sort in ("place", "abstract") else noun.sort != "actor"

    def _only_describes(self, at: int, noun: Noun) -> bool:
        """Whether a noun is like the second in "Case: Glass, AC 13" or "Ghoul. Medium undead"."""
        latest = self._memory.latest
        follows_label = at < 2 and latest and latest.is_title and latest.block is self._block
        if (
            latest
            and follows_label
            and noun.is_substance
            and (" " not in noun.text or latest.sort == "thing")
        ):
            return True
        return not noun.determiner and is_subtitle(noun.text) and noun.sort in ("person", "beast")

    def _subject_called(self, at: int, noun: Noun) -> Topic | None:
        """The subject, if the noun there only says what it is: "the orb is a lump of glass"."""
        if self._only_describes(at, noun):
            return self._memory.latest
        is_in_apposition = self._sentence.word(at - 1) == "," and noun.determiner in ("a", "an")
        if is_in_apposition and noun.sort in ("person", "beast"):  # "Her second, a youth, has"
            earlier = self._topic_at.get(at - 2)
            return earlier if earlier and earlier.sort != "thing" else None
        verb = at - 2 if self._sentence.word(at - 1).endswith(("ed", "ly")) else at - 1
        lead = self._sentence.word(verb - 1)
        if self._sentence.word(verb) not in ("is", "are") or lead in ("there", "here"):
            return None
        is_inverted = self._sentence.word(verb - 2) in english.PREPOSITIONS and verb == 2
        follows_verb = self._sentence.is_verb(verb - 1) and not lead.endswith(("ed", "ly"))
        if is_inverted or follows_verb or (lead == "this" and noun.sort == "person"):
            return None
        clause = self._clause
        subjects = [*clause.topics, *clause.antecedents] if clause.has_subject else []
        subject = next(iter(subjects), None)
        is_one_of_them = subject and subject.sort == "thing" and subject.is_plural
        is_odd_one = is_one_of_them and noun.sort == "beast" and not noun.is_plural
        return None if is_odd_one else subject  # As in "Of two boats, the other is a mimic".

    def _whole_of(self, at: int, noun: Noun) -> Topic | None:
        """What a noun is part of, as in "the cage's lock", "its lid", or just "the lock"."""
        owner = Noun(noun.owner, noun.start, noun.start, "the")
        if noun.owner and owner.sort == "thing":
            return self._recall(owner)
        if noun.determiner == "whose":
            if self._sentence.word(at - 2) == ")" and self._latest_host:
                return self._latest_host
            return next(reversed(self._topic_at.values()), None)
        is_fitting = noun.head in english.FITTINGS
        if noun.determiner not in ("its", "their") and not is_fitting:
            return None
        later = self._sentence.noun(at + 2)
        if self._sentence.word(at + 1) in ("on", "of", "to") and later and later.sort == "thing":
            return self._recall(later)
        return self._thing_in_mind(has_fittings=is_fitting)

    def _recall(self, noun: Noun) -> Topic:
        """The topic for a noun, which is a new one if the text has not spoken of it yet."""
        topic = self._memory.named(noun, self._block) or Topic.of(noun, self._block)
        topic.mentions.append(noun.start)
        self._memory.add(topic)
        return topic

    def _thing_in_mind(self, *, has_fittings: bool) -> Topic | None:
        """The thing last spoken of. For a lock or a lid, one that opens comes first."""
        hosts = self._clause.topics if self._outer_clauses else []  # What a bracket is about.
        in_mind = [*hosts, *reversed(self.subjects), *self._objects[-1:]]
        in_mind += self._memory.antecedents("its")
        things = [
            each for each in in_mind if not each.is_creature and each.head not in english.FITTINGS
        ]
        if has_fittings:
            near = (each for each in things if each.block is things[0].block)
            figured = [topic for _, clause in self._pending for topic in clause.topics]
            likely = (e for e in near if e.is_openable or e.has_figures or e in figured)
            things = [*likely, *things]
        return next(iter(things), None)

    def _host_before(self, at: int) -> Topic | None:
        """The thing that a bracket, a colon or a "with" at that place is attached to."""
        before = self._sentence.word(at - 1)
        is_relative = before == "," and self._sentence.word(at) == "which"
        if before == ")" or (is_relative and self._sentence.word(at - 2) == ")"):
            return self._latest_host  # As in "a chain (AC 19, 10 hp) that can be burst".
        return self._hosts.before(at, next(iter(self._clause.topics), None))

    def _owners(self, statement: Statement, clause: _Clause) -> list[Topic]:
        """The topics that a statement is about."""
        if topic := self._named_after(statement):
            return [topic]
        is_given_away = clause.gives or (clause.has_actor and not self._has_figures(clause))
        if isinstance(statement.value, tuple) and is_given_away:
            return []
        topics = [each for each in clause.topics if not self._only_does(each, statement)]
        if not topics and (topic := self._antecedent_for(statement, clause)):
            topics = [topic]
        if statement.key in ONLY_OF_OBJECTS and topics and topics[0].sort == "person":
            topics = self._solids_before(statement)[:1] or topics
        if statement.key and not statement.is_check:
            clause.topics = topics = self._without_repeat(statement, topics)
            for topic in topics:
                self._given[topic].append(statement)
        return topics

    def _has_figures(self, clause: _Clause) -> bool:
        """Whether a clause lists figures, as "I gave it AC 10, 40 hp, immunity to cold" does."""
        own = (each for each, its_clause in self._pending if its_clause is clause)
        return any(isinstance(each.value, int) and not each.is_check for each in own)

    def _without_repeat(self, statement: Statement, topics: list[Topic]) -> list[Topic]:
        """The owners of a figure. If they have it already, a thing named since is likelier."""
        given = [each for topic in topics for each in (*topic.statements, *self._given[topic])]
        repeated = [each.end for each in given if each.key == statement.key]
        if isinstance(statement.value, tuple) or not repeated:
            return topics
        named = [
            each
            for at, each in reversed(self._topic_at.items())
            if self._sentence.items[at].start < statement.start and not self._is_only_used(each)
        ]
        others = (
            each
            for each in (*named, *self._first_antecedents)
            if max(each.mentions, default=0) > max(repeated)
            and not (each.has_figures or self._given[each] or each in topics)
        )
        ranked = sorted(others, key=lambda each: each.sort == "unknown")
        return ranked[:1] or topics

    def _solids_before(self, statement: Statement) -> list[Topic]:
        """The solid things with no figures that are named before a statement, latest first."""
        return [
            each
            for at, each in reversed(self._topic_at.items())
            if self._sentence.items[at].start < statement.start
            if each.is_solid and not (each.has_figures or self._given[each])
        ]

    def _objects_before(self, statement: Statement) -> list[Topic]:
        """The things that the sentence names before a statement, but for subjects, latest first."""
        return [
            each
            for each in reversed(self._objects)
            if each.name_extent.start < statement.start and not self._is_only_used(each)
        ]

    def _only_does(self, topic: Topic, statement: Statement) -> bool:
        """Whether a topic makes a check and is not its target: "a kick (DC 15) snaps it"."""
        if not statement.is_check or topic.is_creature:
            return statement.is_check
        verb_end = statement.acts_on or 0
        after = self._sentence.word(self._sentence.place_after(verb_end))
        is_new = topic.sort == "unknown" and not (topic.is_title or topic.statements)
        is_figured = any(topic in each.topics for said, each in self._pending if not said.is_check)
        return is_new and not is_figured and verb_end > statement.end and after in ("it", "them")

    def _antecedent_for(self, statement: Statement, clause: _Clause) -> Topic | None:
        """The owner of a statement whose clause has a pronoun for a subject, or has none."""
        if statement.is_check and (figured := self._figured_before(statement)):
            return figured[-1]
        earlier = self._objects_before(statement)
        if not clause.has_subject and (label := self._label_awaiting_figures()):
            return label  # As in "Chest: bolted to the floor, AC 15".
        is_unsaid = not clause.has_subject or clause.topics or not clause.antecedents
        antecedents = [*(earlier if is_unsaid else ()), *clause.antecedents]
        if statement.is_check and all(each.is_creature for each in antecedents):
            antecedents = [*earlier, *self._first_antecedents]  # As in "He has locked it (DC 20)".
        return likeliest(antecedents, statement)

    def _label_awaiting_figures(self) -> Topic | None:
        """The thing that the block's label names, if it is foremost in mind and has no figures."""
        label = self._in_mind
        is_label = label is not None and label.is_title and label.block is self._block
        return (
            label
            if label and is_label and label.sort == "thing" and not label.has_figures
            else None
        )

    def _figured_before(self, statement: Statement) -> list[Topic]:
        """The things that the sentence has given figures to before that statement."""
        return [
            topic
            for each, clause in self._pending
            if each.key and not each.is_check and each.start < statement.start
            for topic in clause.topics
            if not topic.is_creature
        ]

    def _is_only_used(self, topic: Topic) -> bool:
        return all(map(self._hosts.is_instrument, self._places_of(topic)))

    def _named_after(self, statement: Statement) -> Topic | None:
        """The owner of a statement, if its noun follows: "an AC 13 door", "to force the door"."""
        at = self._sentence.place_of(statement)
        if self._sentence.word(at - 1) in ("the", "a", "an") and at + 1 in self._topic_at:
            return self._topic_at[at + 1]
        if statement.acts_on is None:
            return None
        topic = self._topic_at.get(self._sentence.place_of_object(statement.acts_on))
        if topic is None:
            return None
        is_sure = topic.sort in ("thing", "either") or topic.statements or topic.is_title
        return topic if is_sure or not statement.is_check or topic in self.subjects else None

    def _attend_to_sentence_so_far(self) -> None:
        """Let a pronoun stand for what this sentence has named before it, subjects first."""
        objects = (each for each in reversed(self._objects) if not self._is_only_used(each))
        for topic in (*objects, *self.subjects):
            self._attend_to(topic)

    def _attend_to(self, topic: Topic) -> None:
        """Put a topic foremost in the memory. A part puts the thing that it is part of there."""
        is_in_passing = topic.head in english.FITTINGS or len(topic.mentions) < 2
        is_part = is_in_passing and not topic.has_figures
        self._memory.attend_to(topic.whole if is_part and topic.whole else topic)

    def _places_of(self, topic: Topic) -> list[int]:
        return [at for at, each in self._topic_at.items() if each is topic]

    def _is_brought_in(self, topic: Topic) -> bool:
        """Whether a thing that opens or holds is new, as in "she keeps her maps in a cabinet"."""
        sentence = self._sentence
        new = (at for at in self._places_of(topic) if sentence.determiner(at) in ("a", "an"))
        links = {sentence.word(at - 1) for at in new} - {"with"}
        return "in" in links or (topic.is_openable and bool(links))

    def _is_singled_out(self, topic: Topic) -> bool:
        """Whether a thing is called "this", is struck or holds the subject, and so matters more."""
        places = self._places_of(topic)
        if topic.head not in english.SETTINGS and "this" in map(self._sentence.determiner, places):
            return True
        if any(map(self._sentence.is_enclosure, places)):
            return True
        has_thing_for_subject = any(each.sort == "thing" for each in self.subjects)
        return any(map(self._sentence.is_struck, places)) and not has_thing_for_subject

    def _leave_in_mind(self) -> None:
        """Order the memory for the next sentence: what has figures, subjects, then the rest."""
        in_mind = self._in_mind
        has_pronoun = any(item.text in ("it", "them", "this") for item in self._sentence.items)
        things = [topic for topic in self.subjects if not topic.is_creature]
        objects = self._objects[::-1]
        for topic in (*objects, *filter(self._is_brought_in, objects)):
            self._attend_to(topic)
        is_about_label = not self.subjects and self._label_awaiting_figures()
        if in_mind and (has_pronoun or is_about_label or not self._objects) and not things:
            self._memory.attend_to(in_mind)
        for topic in self.subjects:
            self._attend_to(topic)
        for topic in filter(self._is_singled_out, self._objects):
            self._attend_to(topic)
        if in_mind and self.subjects[:1] == [in_mind] and self._sentence.has_it_after(0):
            self._attend_to(in_mind)  # As in "It is shy, and any gift calms it."
        self._memory.group = self._clause.topics if self._clause.topics[1:] else []
        for statement, topics in self.owned:
            for topic in topics if statement.key else ():
                self._attend_to(topic) if statement.is_check else self._memory.attend_to(topic)
