"""Which of a sentence's things a bracket of figures is for. It is not always the nearest."""

from collections.abc import Mapping
from dataclasses import dataclass

from sunderkit.lexicon import word_set
from sunderkit.parsing.pasted import english
from sunderkit.parsing.pasted.syntax import Sentence
from sunderkit.parsing.pasted.topics import ONLY_OF_OBJECTS, Topic
from sunderkit.parsing.pasted.word_classes import plain_forms

_INSTRUMENTS = ("weapon", "tool")  # The kinds of things that are used on others.
_USING = word_set("with using use uses does by or need needs take takes taking")
_BESIDE = word_set("by beside near over across")
_WHERE = word_set("under beneath underneath behind above below against atop on in inside")
_NOT_OF_PEOPLE = (*ONLY_OF_OBJECTS, "break_dc", "pick_dc")
_MADE = word_set("made built carved constructed woven stitched sewn forged cast hewn fashioned")
_HOLDING = word_set(
    "anchoring barring binding blocking connecting covering sealing securing supporting holding"
)
# After one of these verbs comes the place that a thing is in the way of.
_BLOCKING = word_set("bar block choke close cross divide fill obstruct plug seal separate span")


@dataclass(frozen=True)
class Hosts:
    """Finds hosts in one sentence.

    Attributes:
        topics: The topic of each noun that has been read so far, by its place.
    """

    sentence: Sentence
    topics: Mapping[int, Topic]

    def before(self, at: int, subject: Topic | None) -> Topic | None:
        """The thing that a bracket, a colon or a "with" there is attached to, in a clause.

        A person has no hardness and no lock, so those go to the nearest thing.
        """
        place = self.sentence.place_of_noun_before(at)
        if place is None or self.is_instrument(place) or self._is_result_or_stuff(place):
            return None
        host = self._host_at(place, subject)
        is_person = host is not None and host.sort == "person"
        if is_person and self.sentence.has_statement_after(at, _NOT_OF_PEOPLE):
            return next((e for e in self._latest_first(at) if e.sort == "thing"), host)
        return host

    def _latest_first(self, end: int) -> list[Topic]:
        """The topics of the nouns before that place, back to the last bracket."""
        start = max((at for at in range(end) if self.sentence.word(at) == ")"), default=-1)
        return [self.topics[at] for at in range(end - 1, start, -1) if at in self.topics]

    def _is_result_or_stuff(self, at: int) -> bool:
        """Whether the noun there is like that in "chopped to bits" or "it is made of hide"."""
        sentence = self.sentence
        if sentence.word(at - 2) in _MADE and sentence.word(at - 4) in english.PRONOUNS:
            return True
        is_bare = not sentence.determiner(at) and sentence.word(at - 1) in ("to", "into")
        return is_bare and (sentence.is_verb(at - 2) or sentence.word(at - 2) in ("it", "them"))

    def _host_at(self, place: int, subject: Topic | None) -> Topic | None:
        """The thing that figures are for, if they come straight after the noun at that place."""
        sentence = self.sentence
        if sentence.is_comparison(place):  # "It is built like a bank" is about its subject.
            is_of_subject = subject is not None and sentence.is_verb(place - 2)
            return subject if is_of_subject else next(reversed([*self.topics.values()]), None)
        if sentence.word(place - 1) == "and" and sentence.word(place - 3) == "of":
            place -= 2  # As in "a barricade of carts and pews (".
        if subject and self._only_tells_of(subject, place):
            return subject
        if thing := self._thing_located_by(place, subject):
            return thing
        host, noun = self.topics.get(place), sentence.noun(place)
        is_given = sentence.word(place - 1) in english.GIVING  # As in "the bar gives cover (".
        if subject and not subject.is_creature and noun and (noun.is_substance or is_given):
            host = None
        # In "the chain holding the chandelier (", they are the chain's.
        holder = self.topics.get(place - 2)
        if sentence.word(place - 1) in _HOLDING and holder and holder.sort == "thing":
            host, place = holder, place - 2
        if self._is_load(place):
            host, place = self.topics[place - 3], place - 3
        while earlier := self._placed_by(place, host):
            host, place = earlier, place - 2
        return self._unless_vague(place, host, subject)

    def _is_load(self, at: int) -> bool:
        """Whether the noun there is like the last in "a wagon loaded with jars"."""
        sentence, carrier = self.sentence, self.topics.get(at - 3)
        is_added = sentence.word(at - 1) == "with" and sentence.word(at - 2).endswith("ed")
        return is_added and not sentence.determiner(at) and carrier is not None and carrier.is_solid

    def _only_tells_of(self, subject: Topic, at: int) -> bool:
        """Whether the noun there only says what a thing is made of, or where a creature is.

        It does in "the door is made of iron bars" and in "the imp in the rafters".
        """
        verb, link = self.sentence.word(at - 2), self.sentence.word(at - 1)
        if not subject.is_creature:
            return verb in _MADE and (subject.sort == "thing" or link in ("of", "from"))
        is_placed = self.sentence.word(at - 1) in english.PREPOSITIONS - {"of"}
        return is_placed and subject.is_creature and self.topics.get(at - 2) is subject

    def is_instrument(self, at: int) -> bool:
        """Whether the noun there is only used on a thing: "chop it with an axe (AC 15, 9 hp)"."""
        noun, topic = self.sentence.noun(at), self.topics.get(at)
        is_any = noun is not None and noun.determiner in ("a", "an", "")
        is_used = self.sentence.word(at - 1) in _USING
        return is_any and is_used and topic is not None and topic.kind in _INSTRUMENTS

    def _thing_located_by(self, at: int, subject: Topic | None) -> Topic | None:
        """The thing that the sentence brings in, if the noun there is only its known setting.

        That is the coffer in "a coffer is bolted to the altar", and the bars in "bars block the
        culvert".
        """
        sentence, noun = self.sentence, self.sentence.noun(at)
        start = max((each for each in range(at) if sentence.word(each) in (";", ")")), default=-1)
        places = [each for each in self.topics if start < each < at]
        is_placed = sentence.word(at - 1) in english.PREPOSITIONS - {"of"}
        if noun and noun.determiner == "its" and is_placed and subject and subject.sort == "thing":
            return subject  # As in "the door is stuck in its frame".
        if not noun or noun.determiner != "the" or not places:
            return None
        if is_placed and (thing := self._brought_in_before(at)):
            return thing
        if subject and self._blocks(subject, range(places[0], at)):
            return subject
        new_things = (self.topics[each] for each in places[::-1] if self._is_new_thing(each))
        return next(new_things, None) if is_placed or noun.sort == "unknown" else None

    def _brought_in_before(self, at: int) -> Topic | None:
        """The box in "a box under the bed" or "a box bolted to the floor", given the last noun."""
        sentence = self.sentence
        has_participle = sentence.word(at - 2).endswith("ed")
        place = at - 3 if has_participle else at - 2
        topic = self.topics.get(place)
        is_located = has_participle or sentence.word(at - 1) in _WHERE
        is_new = sentence.determiner(place) in ("a", "an")
        return topic if topic and topic.is_solid and is_located and is_new else None

    def _blocks(self, subject: Topic, places: range) -> bool:
        """Whether the subject is a thing, and a verb in those places says that it is in the way."""
        verbs = (self.sentence.word(each) for each in places if self.sentence.is_verb(each))
        is_thing = subject.sort in ("thing", "unknown") and not subject.is_proper
        return is_thing and any(_BLOCKING & plain_forms(verb) for verb in verbs)

    def _is_new_thing(self, at: int) -> bool:
        noun = self.sentence.noun(at)
        is_new = noun is not None and noun.determiner in ("a", "an", "")
        is_placed = self.sentence.word(at - 1) in english.PREPOSITIONS
        return is_new and not is_placed and self.topics[at].sort == "thing"

    def _placed_by(self, at: int, place: Topic | None) -> Topic | None:
        """The thing before, if the noun there only places it: "a door in the north wall"."""
        earlier, link = self.topics.get(at - 2), self.sentence.word(at - 1)
        if not earlier or link not in english.PREPOSITIONS:
            return None
        if place is None:
            return earlier
        noun = self.sentence.noun(at)
        if link in ("to", "on") and noun and noun.is_plural and not noun.determiner:
            return earlier  # As in "cut the banner to ribbons" and "a box on wheels".
        is_landmark = link in _BESIDE and noun is not None and noun.determiner == "the"
        if is_landmark and earlier.sort in ("thing", "unknown"):
            return earlier  # As in "a membrane over the exit" and "the box by the door".
        if (place.sort == "thing" and earlier.sort != "thing") or (
            place.is_solid and not earlier.is_solid
        ):
            return None
        is_of = link == "of" or (link == "to" and earlier.is_openable)
        is_backdrop = (
            place.sort != "thing" or place.head in english.SETTINGS
        ) and not place.is_creature
        return earlier if is_of or is_backdrop else None

    def _unless_vague(self, at: int, host: Topic | None, subject: Topic | None) -> Topic | None:
        """The host, or else the subject if the host is only a surface or a word we do not know."""
        is_placed = self.sentence.word(at - 1) in english.PREPOSITIONS
        is_known = self.sentence.determiner(at) not in ("a", "an", "")
        is_setting = host is not None and (host.sort == "unknown" or host.head in english.SETTINGS)
        is_vague = not host or (is_placed and is_setting and (is_known or not host.is_solid))
        return subject if is_vague and subject and subject.sort == "thing" else host
