"""Which of a sentence's things a bracket of figures is for. It is not always the nearest."""

from collections.abc import Mapping
from dataclasses import dataclass

from sunderkit.lexicon import word_set
from sunderkit.parsing.pasted import english
from sunderkit.parsing.pasted.syntax import Sentence
from sunderkit.parsing.pasted.topics import Topic
from sunderkit.parsing.pasted.word_classes import plain_forms

_INSTRUMENTS = ("weapon", "tool")  # The kinds of things that are used on others.
_USING = word_set("with using use uses does by or need needs take takes taking")
_BESIDE = word_set("by beside near over across")
_MADE = word_set("made built carved constructed")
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
        """The thing that a bracket, a colon or a "with" there is attached to, in a clause."""
        sentence = self.sentence
        place = sentence.place_of_noun_before(at)
        if place is None or self.is_instrument(place):
            return None
        if sentence.is_comparison(place):
            return next(reversed([*self.topics.values()]), None)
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
        while earlier := self._placed_by(place, host):
            host, place = earlier, place - 2
        return self._unless_vague(place, host, subject)

    def _only_tells_of(self, subject: Topic, at: int) -> bool:
        """Whether the noun there only says what a thing is made of, or where a creature is.

        It does in "the door is made of iron bars" and in "the imp in the rafters".
        """
        if subject.sort == "thing":
            return self.sentence.word(at - 2) in _MADE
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
        if subject and self._blocks(subject, range(places[0], at)):
            return subject
        new_things = (self.topics[each] for each in places[::-1] if self._is_new_thing(each))
        return next(new_things, None) if is_placed or noun.sort == "unknown" else None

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
        if link == "to" and noun and noun.is_plural and not noun.determiner:
            return earlier  # As in "cut the banner to ribbons".
        is_landmark = link in _BESIDE and noun is not None and noun.determiner == "the"
        if is_landmark and earlier.sort in ("thing", "unknown"):
            return earlier  # As in "a membrane over the exit" and "the box by the door".
        if place.sort == "thing" and earlier.sort != "thing":
            return None
        is_of = link == "of" or (link == "to" and earlier.is_openable)
        is_backdrop = (
            place.sort != "thing" or place.head in english.SETTINGS
        ) and not place.is_creature
        return earlier if is_of or is_backdrop else None

    def _unless_vague(self, at: int, host: Topic | None, subject: Topic | None) -> Topic | None:
        """The host, or else the subject if the host is only a surface or a word we do not know."""
        is_placed = self.sentence.word(at - 1) in english.PREPOSITIONS
        is_vague = not host or (
            is_placed and (host.sort == "unknown" or host.head in english.SETTINGS)
        )
        return subject if is_vague and subject and subject.sort == "thing" else host
