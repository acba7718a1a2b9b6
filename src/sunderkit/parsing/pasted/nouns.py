"""Finding the nouns of a sentence, from its articles, verbs and prepositions."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from sunderkit.parsing.everyday.things import thing_named
from sunderkit.parsing.pasted import english
from sunderkit.parsing.pasted.figures import Statement
from sunderkit.vocabulary.names import words

# What a noun names. "Either" is a word such as "gargoyle", for a thing or for a creature.
Sort = Literal["thing", "either", "person", "beast", "actor", "place", "abstract", "unknown"]

FIGURE = "<figure>"  # The text of the term that stands for a whole statement.
_TERM = re.compile(r"[^\W_](?:[\w'+-]*[^\W_])?'?|\+\d+|[^\s\w]")
_STOPS = (
    english.DETERMINERS
    | english.CONJUNCTIONS
    | english.AUXILIARIES
    | english.PREPOSITIONS
    | english.PRONOUNS
    | english.ADVERBS
)
_MOST_NAME_WORDS = 5


class Term(NamedTuple):
    """A word or a mark of a sentence, or one of its statements."""

    text: str  # In lower case.
    start: int
    end: int
    is_capitalised: bool = False
    statement: Statement | None = None
    is_verb: bool = False


class Noun(NamedTuple):
    """A noun with the words that describe it.

    Attributes:
        text: Those words, without a determiner, an owner or a measure.
        determiner: Such as "the", "each" or "its". It is "" if there is none.
        owner: The word before an "'s", as "cage" is in "the cage's lock".
        is_proper: It has capitals and no determiner, as a person's name does.
    """

    text: str
    start: int
    end: int
    determiner: str = ""
    owner: str = ""
    is_proper: bool = False

    @property
    def head(self) -> str:
        """Its last word, in the singular."""
        return "".join(words(self.text)[-1:])

    @property
    def is_plural(self) -> bool:
        last = self.text.lower().rpartition(" ")[2]
        return last.endswith("men") or (last.endswith("s") and words(last)[-1:] != (last,))

    @property
    def sort(self) -> Sort:
        if not self.is_proper:
            return sort_of(self.text)
        sort = sort_of_name(self.text)
        return "person" if sort == "unknown" else sort


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(words(Path(__file__).with_name(f"{name}.txt").read_text("utf-8")))


@lru_cache(maxsize=4096)
def sort_of(name: str) -> Sort:
    """What a name is of, going by its last word or two."""
    stems = words(name)
    head = "".join(stems[-1:])
    if len(stems) > 1 and thing_named(stems[-2:]):
        return "thing"
    if head in english.ACTORS:
        return "actor"
    if head in _listed("people"):
        return "person"
    is_thing = thing_named(stems[-1:]) is not None
    if head in _listed("beasts"):
        return "either" if is_thing else "beast"
    if head in english.PLACES:
        return "place"
    if head in english.ABSTRACT and not (head == "stone" and len(stems) > 1):
        return "abstract"
    return "thing" if is_thing else "unknown"


def sort_of_name(name: str) -> Sort:
    """What a name with capitals is of. In "Sergeant Holt", the first word tells."""
    title = name.partition(" ")[0]
    is_titled = sort_of(title) == "person" and sort_of(name) in ("unknown", "abstract", "place")
    return "person" if is_titled else sort_of(name)


def terms_of(text: str, start: int, end: int, statements: Sequence[Statement] = ()) -> list[Term]:
    """The terms of a stretch of text. Each of the statements in it becomes one term."""
    terms: list[Term] = []
    for statement in (*statements, None):
        stop = max(start, statement.start) if statement else end
        terms += (
            Term(each[0].lower(), *each.span(), is_capitalised=each[0][0].isupper())
            for each in _TERM.finditer(text, start, stop)
        )
        if statement:
            terms.append(Term(FIGURE, statement.start, statement.end, statement=statement))
            start = max(start, statement.end)
    return terms


def nouns_and_terms(text: str, terms: Sequence[Term]) -> Iterator[Noun | Term]:
    """A sentence's terms in order, with each noun and its describing words joined into one."""
    at = 0
    while at < len(terms):
        first = at
        while first < len(terms) and _is_determiner(terms, first):
            first += 1
        end = first + _length_of_noun(
            terms, first, determiner=_text_at(terms, first - 1) if first > at else ""
        )
        noun = _noun(text, terms[at:first], terms[first:end]) if end > first else None
        if noun and _text_at(terms, end) in ("one", "ones"):  # As in "a locked one".
            at = end
        elif noun and (first > at or _needs_no_determiner(noun, terms, at, end)):
            yield noun
            at = end
            if terms[at : at + 1] and _is_content(terms[at]):  # The noun was cut short at its verb.
                yield terms[at]._replace(is_verb=True)
                at += 1
        else:
            is_verb = terms[at].text in english.AUXILIARIES or _is_content(terms[at])
            yield terms[at]._replace(is_verb=is_verb)
            at += 1


def _is_determiner(terms: Sequence[Term], at: int) -> bool:
    """Whether the term leads into a noun. In "one of" and "each has", no noun follows."""
    following = _text_at(terms, at + 1)
    if terms[at].text == "that" and (following in english.DETERMINERS or _is_verb(following)):
        return False
    if terms[at].text == "each" and _is_verb(following) and sort_of(following) != "thing":
        return False
    leads_on = (
        following in english.DETERMINERS or following == "still" or _is_content_at(terms, at + 1)
    )
    return terms[at].text in english.DETERMINERS and leads_on


def _text_at(terms: Sequence[Term], at: int) -> str:
    return terms[at].text if 0 <= at < len(terms) else ""


def _is_content_at(terms: Sequence[Term], at: int) -> bool:
    return at < len(terms) and _is_content(terms[at])


def _is_content(term: Term) -> bool:
    """Whether the term is a word that could be in a name."""
    return term.text not in _STOPS and (term.text[0].isalnum() or term.text[1:].isdigit())


def _is_verb(word: str) -> bool:
    forms = {word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)}
    return not english.VERBS.isdisjoint(forms)


def _length_of_noun(terms: Sequence[Term], first: int, determiner: str) -> int:
    """How many terms from that one on make a noun, with the words that describe it."""
    end = first
    if determiner and _text_at(terms, first) in ("still", "well"):
        end += 1
    while end < len(terms) and end - first < 2 * _MOST_NAME_WORDS:
        if _joins_adjectives(terms, first, end):
            end += 1
        elif not _is_content(terms[end]) or (
            end > first and _is_verb_after_noun(terms, end, determiner)
        ):
            break
        else:
            end += 1
    return end - first


def _joins_adjectives(terms: Sequence[Term], first: int, at: int) -> bool:
    """Whether it is the comma of "a heavy, iron-bound door"."""
    if terms[at].text != "," or at == first or not _is_content_at(terms, at + 1):
        return False
    before = terms[at - 1]
    is_adjective = re.search("(?:ed|y|ive|ick|ll|old|ge|ut|ow|en|nt)$|-", before.text)
    return bool(is_adjective) and sort_of(before.text) == "unknown" and not before.is_capitalised


def _is_verb_after_noun(terms: Sequence[Term], at: int, determiner: str) -> bool:
    """Whether a word that follows others of a noun is the verb, and no more of that noun."""
    word, following, before = terms[at].text, _text_at(terms, at + 1), terms[at - 1].text
    if word == "open":
        return True
    if following in english.AUXILIARIES or before.endswith(("'s", "s'", ",")):
        return False
    if terms[at].is_capitalised:
        return False
    is_known = sort_of(word) != "unknown"
    follows_noun = sort_of(before) != "unknown" or terms[at - 1].is_capitalised
    if following in english.DETERMINERS - {"that", "each"} or following in ("it", "them", "him"):
        return follows_noun or not is_known or _is_verb(word)
    if word.endswith(("ed", "ing", "ly")) and not is_known:
        return (follows_noun and sort_of(before) != "abstract") or following in english.PREPOSITIONS
    is_plural = word.endswith("s") and words(word) != (word,)
    if determiner in ("a", "an", "each", "this") and is_plural and follows_noun:
        return True  # As in "a pillar props up the roof", though "props" may be a noun.
    if following in ("(", ":", FIGURE, "of") or (is_known and _is_verb(following)):
        return False
    if _is_verb(word):
        agrees = word.endswith("s") != before.endswith("s")
        ends_clause = following in ("", ".", ",", ";", "and", "with")
        is_compound = is_known and (ends_clause or sort_of(before) in ("abstract", "unknown"))
        return agrees and not is_compound
    is_like_verb = word.endswith("s") and not word.endswith(("ss", "us")) and not is_known
    return is_like_verb and sort_of(before) in ("thing", "either", "person", "beast", "actor")


def _noun(text: str, determiners: Sequence[Term], run: Sequence[Term]) -> Noun | None:
    """The noun of a run of terms, without any owner, measure, or word such as "typical"."""
    is_all_capitalised = all(term.is_capitalised for term in run)
    owners = [at for at, term in enumerate(run[:-1]) if term.text.endswith(("'s", "s'"))]
    own = run[owners[-1] + 1 :] if owners and not is_all_capitalised else run
    kept = [
        term
        for term in own
        if not re.search(r"\d|-thick|-wide|-foot|^,$", term.text) and term.text not in english.VAGUE
    ][-_MOST_NAME_WORDS:]
    if not kept:
        return None
    is_name = is_all_capitalised and (len(run) > 1 or not determiners)
    spelt = " ".join(text[term.start : term.end] for term in kept).removesuffix("'s")
    return Noun(
        spelt if is_name and sort_of(spelt) == "unknown" else spelt.lower(),
        kept[0].start,
        kept[-1].end,
        determiner=determiners[-1].text if determiners else "",
        owner=re.sub("'s?$", "", run[owners[-1]].text) if owners else "",
        is_proper=is_all_capitalised and not determiners,
    )


def _needs_no_determiner(noun: Noun, terms: Sequence[Term], at: int, end: int) -> bool:
    """Whether words with no determiner are plainly a noun, and no verb or adjective."""
    before, following = _text_at(terms, at - 1), _text_at(terms, end)
    is_one_word = end - at == 1
    if noun.head in english.DEEDS:  # A rule's name may have capitals, as "Force Open" does.
        return False
    if is_one_word and (following in english.DETERMINERS or following in english.PRONOUNS):
        return False
    if before in english.AUXILIARIES - {"are", "has", "have"} or before in english.PRONOUNS:
        return noun.is_proper and not re.fullmatch(english.SIZES, noun.head)
    if before == "to" or (_is_verb(terms[at].text) and before in ("and", "or", "that", "which")):
        return noun.is_proper or (following == "(" and noun.sort == "thing")
    if sort_of(noun.text) != "unknown" or (noun.is_proper and (at > 0 or not is_one_word)):
        return True
    is_subject = following in english.AUXILIARIES or following in ("(", ":", FIGURE)
    return at == 0 and is_subject and not re.match(r"\w+ing$", terms[at].text)


def subject_of(lead: str) -> Noun | None:
    """The noun that the start of a sentence is most likely about."""
    items = list(nouns_and_terms(lead, terms_of(lead, 0, len(lead))))
    nouns = [
        (
            isinstance(before, Term) and before.text in english.PREPOSITIONS,
            noun.sort != "thing",
            noun,
        )
        for before, noun in pairwise([None, *items])
        if isinstance(noun, Noun) and noun.sort not in ("actor", "place", "abstract")
    ]
    return min(nouns, key=lambda ranked: ranked[:2])[-1] if nouns else None


def is_a_sentence(name: str) -> bool:
    """Whether a name has a verb: "goblin hides behind a wall", not "bars across the window"."""
    tokens = name.lower().split()
    if tokens and tokens[0] in english.COUNTS and name[0].isupper():
        return True
    verbs = (
        word
        for word, after in pairwise(tokens[1:])
        if word.endswith("s") and after in english.PREPOSITIONS | english.DETERMINERS
    )
    is_creature = bool(tokens) and sort_of(tokens[0]) in ("person", "beast")
    return any(is_creature or not thing_named(words(word)) for word in verbs)
