"""Finding the thing that a sentence is about, from its articles, verbs and prepositions."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sunderkit.lexicon import number_words
from sunderkit.parsing.everyday.things import thing_named
from sunderkit.vocabulary.names import noun_of, words


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_DETERMINERS = _word_set(
    "the a an this these that those each every its their his her your any all both "
)
_OPENERS = _word_set("and but or if until when while where which once although because so then ")
_VERBS = _word_set(
    "has have having had is are was were be been can can't cannot could may might must will "
    "would requires require takes take weighs weigh possesses counts treat stands stand blocks "
    "block bars hangs lies sits rests leads opens seals holds gains grants remains does do "
)
_PREPOSITIONS = _word_set(
    "of to in into on at by for from with within without as per near behind beside under over "
    "above across around through between against toward up down out off inside than not also here "
    "there "
)
_PRONOUNS = _word_set("it they them most one some such you he she we who each ")
_NO_OBJECTS = _word_set(
    "creature target character pc player wielder caster victim adventurer failure success "
    "condition room chamber hall party "
)
_CREATURES = _word_set(
    "guard soldier bandit thug cultist acolyte priest mage knight captain commoner goblin "
    "kobold orc ogre troll gnoll bugbear giant dragon zombie ghoul ghost rat bat wolf spider dog "
)
_PARTS = _word_set(
    "section panel segment square length piece portion face edge side characteristic "
)
_VAGUE_WORDS = _word_set("typical ordinary normal average other same entire whole ")
COUNTS = (*number_words(2, 10), "twelve")
_STOPS = _DETERMINERS | _OPENERS | _VERBS | _PREPOSITIONS | _PRONOUNS
_TOKEN = re.compile(r"[^\W_](?:[\w'+-]*[^\W_])?'?|\+\d+|[^\s\w]")
_MOST_NAME_WORDS = 5


class Noun(NamedTuple):
    """A noun with the words that describe it."""

    text: str
    start: int
    end: int
    is_subject: bool

    @property
    def is_thing(self) -> bool:
        """Whether it ends in the name of an everyday thing."""
        return any(thing_named(words(self.text)[-count:]) for count in (1, 2))

    @property
    def is_no_object(self) -> bool:
        """Whether it is something such as "the creature" or "the room", which nobody breaks."""
        named = words(self.text)
        return named[-1] in _NO_OBJECTS or (named[0] in _NO_OBJECTS and not self.is_thing)


def subject_of(lead: str) -> Noun | None:
    """The noun that some figures belong to, given their sentence up to the first of them."""
    nouns = [each for each in _nouns(lead) if not each.is_no_object]
    bracket = lead.rfind("(")
    if bracket > lead.rfind(")"):
        for noun in reversed(nouns):
            if re.fullmatch(r"(?:\sof(?:\s[\w']+){1,3})?\s?", lead[noun.end : bracket]):
                return noun
    ranked = ((n.is_subject and n.is_thing, n.is_subject, n.is_thing, n.start, n) for n in nouns)
    return max(ranked, default=(None,))[-1]


def is_a_sentence(name: str) -> bool:
    """Whether a name has a verb: "goblin hides behind a wall", not "bars across the window"."""
    tokens = name.lower().split()
    if tokens and tokens[0] in COUNTS and name[0].isupper():
        return True
    verbs = (
        word
        for word, after in pairwise(tokens[1:])
        if word.endswith("s") and after in _PREPOSITIONS | _DETERMINERS
    )
    return any(is_creature(tokens[0]) or not thing_named(words(word)) for word in verbs)


def is_creature(name: str) -> bool:
    return noun_of(name) in _CREATURES


def fuller_name(name: str, earlier: str) -> str:
    """The fuller form of a name in earlier text, such as "stout oak door" for "door", if any."""
    same = (each.text for each in _nouns(earlier) if each.text.endswith(f" {name}"))
    return [name, *same][-1]


def heading(line: str) -> str:
    """The name that a line consists of, without its number or brackets, or "" if it is prose."""
    name = re.sub(r"\s?\([^()]*\)|\s(?:hazard|trap|item|level)\s\d+$", "", line, flags=re.I)
    name = re.sub(r"^(?:[A-Z]?\d+[a-z]?[.):]\s|(?:the|an?)\s)", "", name.strip(), flags=re.I)
    tokens = name.strip(" .:;,(|\t-").split()
    is_name = 0 < len(tokens) <= _MOST_NAME_WORDS + 1 and re.fullmatch(
        r"[^\d:;,]+(?:\d+)?", " ".join(tokens)
    )
    is_prose = any(each in _VERBS or each.lower() in _DETERMINERS - {"the"} for each in tokens[1:])
    is_prose = is_prose or any(
        e.lower() in _PRONOUNS | _VERBS - {"bars", "block"} for e in tokens[:1]
    )
    is_prose = is_prose or is_a_sentence(" ".join(tokens))
    is_prose = is_prose or bool(re.match(r"(?i)\w+ing the ", name))
    return " ".join(tokens) if is_name and not is_prose else ""


def _nouns(lead: str) -> Iterator[Noun]:
    """Each noun in the text that has a determiner, is a subject, or is a thing with a bracket."""
    tokens = list(_TOKEN.finditer(lead))
    texts = [each[0].lower() for each in tokens]
    at, is_subject = 0, True
    while at < len(texts):
        first = end = at + (texts[at] in _DETERMINERS)
        while end < len(texts) and not _ends_noun(texts, end, first):
            end += 1
        if end == first:
            opens_clause = texts[at] in _OPENERS or texts[at] in ",;:."
            is_subject = opens_clause or (is_subject and texts[at] in ("such", "each", "all"))
            at += 1
            continue
        kept = _name_tokens(tokens[first:end])
        following = "".join(texts[end : end + 1])
        # In "each section of the wall", the noun that matters is still to come.
        is_part = bool(kept) and following == "of" and words(kept[-1][0])[-1] in _PARTS
        if kept and not is_part:
            text = " ".join(each[0] for each in kept).lower()
            noun = Noun(text, kept[0].start(), kept[-1].end(), is_subject)
            if texts[at] in _DETERMINERS or _needs_no_determiner(noun, texts, at, following):
                yield noun
        at, is_subject = end + is_part, is_subject and is_part


def _needs_no_determiner(noun: Noun, texts: list[str], at: int, following: str) -> bool:
    """Whether the words that start at `texts[at]` are plainly a noun, by the token after them."""
    is_joined = at and texts[at - 1] in _OPENERS
    if noun.is_subject and (following in _VERBS or (following in ("(", ":", "") and not is_joined)):
        return True
    return following == "(" and texts[at - 1] not in ("of", "or") and noun.is_thing


def _ends_noun(texts: list[str], at: int, first: int) -> bool:
    """Whether `texts[at]` is past the end of the noun that starts at `texts[first]`."""
    word, following = texts[at], "".join(texts[at + 1 : at + 2])
    if word in ("bars", "block", "stand", "can") and following in {
        "(",
        "of",
        "has",
        "have",
        "is",
        "are",
    }:
        return False
    if word == "," and at > first and "-" in texts[at - 1]:
        return False  # As in "this brass-coated, steel shield".
    is_verb = word.endswith(("ing", "ed", "s")) and following in _DETERMINERS
    is_verb = is_verb or (at > first and word.endswith("ed") and following in _PREPOSITIONS)
    return word in _STOPS or not (word[0].isalnum() or word[0] == "+") or is_verb


def _name_tokens(tokens: list[re.Match[str]]) -> list[re.Match[str]]:
    """The tokens of a noun without any owner, measure, or word such as "typical"."""
    owners = [at for at, each in enumerate(tokens[:-1]) if each[0].endswith(("'s", "s'"))]
    own = tokens[owners[-1] + 1 :] if owners else tokens
    is_idle = re.compile(r"\d|-thick|-wide|^,$").search
    return [e for e in own if not is_idle(e[0]) and e[0].lower() not in (*_VAGUE_WORDS, *COUNTS)][
        -_MOST_NAME_WORDS:
    ]
