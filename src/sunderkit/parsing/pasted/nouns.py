"""Finding the nouns of a sentence, from its articles, verbs and prepositions."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sunderkit.parsing.everyday.dictionary import is_english
from sunderkit.parsing.everyday.substances import substance_named
from sunderkit.parsing.everyday.things import thing_named
from sunderkit.parsing.pasted import english
from sunderkit.parsing.pasted.figures import Statement
from sunderkit.parsing.pasted.word_classes import (
    Sort,
    is_only_adjective,
    is_only_verb,
    is_solid,
    may_be_verb,
    sort_of,
    sort_of_name,
)
from sunderkit.vocabulary.names import is_plural, words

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
_SINGULARS_IN_S = ("lens", "canvas", "atlas", "gas", "rhinoceros")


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
        return _is_plural(self.text.lower().rpartition(" ")[2])

    @property
    def is_substance(self) -> bool:
        """Whether it only says what a thing is made of, as "oak" does and "the ice" does not."""
        return not self.determiner and bool(substance_named(self.head))

    @property
    def sort(self) -> Sort:
        sort = sort_of_name(self.text) if self.is_proper else sort_of(self.text)
        if sort != "unknown":
            return sort
        if self._seems_a_thing:
            return "thing"
        return "person" if self.is_proper else sort

    @property
    def _seems_a_thing(self) -> bool:
        """Whether a noun that the table of things lacks is solid, and is not used as a name."""
        if not is_solid(self.head):
            return False
        describing = words(self.text)[:-1]
        is_common = self.determiner or any(map(substance_named, describing))
        return bool(is_common or (describing and not self.is_proper))


def _is_plural(word: str) -> bool:
    return word.endswith("men") or (is_plural(word) and word not in _SINGULARS_IN_S)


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
        if noun and end == 1 and is_solid(noun.head) and sort_of(noun.head) == "unknown":
            noun = noun._replace(is_proper=False)  # Its capital only begins the sentence.
        if noun and _text_at(terms, end) in ("one", "ones"):  # As in "a locked one".
            at = end
        elif noun and (first > at or _needs_no_determiner(noun, terms, at, end)):
            yield noun
            at = end
            if terms[at : at + 1] and _is_content(terms[at]):  # The noun was cut short at its verb.
                yield terms[at]._replace(is_verb=not is_only_adjective(terms[at].text))
                at += 1
        else:
            is_verb = terms[at].text in english.AUXILIARIES or _is_content(terms[at])
            yield terms[at]._replace(is_verb=is_verb)
            at += 1


def _is_determiner(terms: Sequence[Term], at: int) -> bool:
    """Whether the term leads into a noun. In "one of" and "each has", no noun follows."""
    following = _text_at(terms, at + 1)
    is_relative = following in english.DETERMINERS or following == "still" or may_be_verb(following)
    if terms[at].text == "that" and is_relative:
        return False
    if terms[at].text == "each" and may_be_verb(following) and sort_of(following) != "thing":
        return False
    if terms[at].text == "one" and following in ("open", "opens"):  # As in "tear one open".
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


def _length_of_noun(terms: Sequence[Term], first: int, determiner: str) -> int:
    """How many terms from that one on make a noun, with the words that describe it."""
    end = first
    if determiner and _text_at(terms, first) in ("still", "well"):
        end += 1
    while end < len(terms) and end - first < 2 * _MOST_NAME_WORDS:
        if _joins_adjectives(terms, first, end) or _is_a_still(terms, end):
            end += 1
        elif not _is_content(terms[end]) or (end > first and _ends_noun(terms, end, determiner)):
            break
        else:
            end += 1
    return end - first


def _is_a_still(terms: Sequence[Term], at: int) -> bool:
    """Whether a "still" is the noun in "the copper still", and not the adverb."""
    return terms[at].text == "still" and _text_at(terms, at - 1) in ("copper", "brass", "glass")


def _joins_adjectives(terms: Sequence[Term], first: int, at: int) -> bool:
    """Whether the term is like the comma of "a heavy, iron-bound door"."""
    if terms[at].text != "," or at == first or not _is_content_at(terms, at + 1):
        return False
    before = terms[at - 1]
    is_adjective = re.search("(?:ed|y|ive|ick|ll|old|ge|ut|ow|en|nt)$|-", before.text)
    is_phrase = _text_at(terms, at + 1) in ("wearing", "wielding")
    return (
        bool(is_adjective)
        and not is_phrase
        and sort_of(before.text) == "unknown"
        and not before.is_capitalised
    )


def _ends_noun(terms: Sequence[Term], at: int, determiner: str) -> bool:
    may_be_participle = sort_of(terms[at].text) == "unknown" or terms[at].text.endswith("ing")
    if sort_of(terms[at - 1].text) == "actor" and may_be_participle:
        return True  # As in "a creature caught in the net".
    # After "a" it may be the noun itself, as in "a water weird", unless it is like "known as".
    may_follow = determiner == "the" or _text_at(terms, at + 1) in english.PREPOSITIONS
    is_adjective = may_follow and _is_adjective_after_noun(terms, at)
    return is_adjective or _is_verb_after_noun(terms, at, determiner)


def _follows_noun(terms: Sequence[Term], at: int) -> bool:
    before = terms[at - 1]
    return sort_of(before.text) != "unknown" or before.is_capitalised


def _is_adjective_after_noun(terms: Sequence[Term], at: int) -> bool:
    """Whether the term is like the last word of "the spider responsible"."""
    is_last = not _is_content_at(terms, at + 1) and _text_at(terms, at + 1) != ","
    is_adjective = is_only_adjective(terms[at].text) or terms[at].text in english.ORDINALS
    return is_last and is_adjective and not terms[at].is_capitalised and _follows_noun(terms, at)


def _is_verb_after_noun(terms: Sequence[Term], at: int, determiner: str) -> bool:
    """Whether a word that follows others of a noun is the verb, and no more of that noun."""
    word, following, before = terms[at].text, _text_at(terms, at + 1), terms[at - 1].text
    if word in english.AFTER_NOUNS or (following == "than" and word.endswith("er")):
        return True
    has_owner = any(each.endswith(("'s", "s'")) for each in (word, before))
    if following in english.AUXILIARIES or has_owner or terms[at].is_capitalised:
        return False
    is_known, follows_noun = sort_of(word) != "unknown", _follows_noun(terms, at)
    if not determiner and _is_deed_of_someone(terms, at):
        return True
    if following in english.DETERMINERS - {"that", "each"} or following in ("it", "them", "him"):
        is_only_noun = sort_of(word) == "thing" and not _is_plural(word) and not _is_plural(before)
        return (follows_noun and not is_only_noun) or not is_known or may_be_verb(word)
    if word.endswith(("ed", "ing", "ly")) and not is_known:
        return (follows_noun and sort_of(before) != "abstract") or following in english.PREPOSITIONS
    if determiner in english.COUNTS and _is_plural(word) and not _is_plural(before):
        return False  # As in "four timber supports".
    if determiner in ("a", "an", "each", "this") and _is_plural(word) and follows_noun:
        return True  # As in "a pillar props up the roof", though "props" may be a noun.
    return _agrees_as_verb(before, word, following)


def _is_deed_of_someone(terms: Sequence[Term], at: int) -> bool:
    """Whether the term is like the last of "Old Hask keeps", though "keeps" may be a noun."""
    name, word = terms[at - 1], terms[at].text
    is_name = name.is_capitalised and sort_of(name.text) == "unknown"
    is_name &= not is_english(name.text) or (at > 1 and terms[at - 2].is_capitalised)
    has_figures = _text_at(terms, at + 1) in ("(", ":", FIGURE)
    return is_name and word.endswith("s") and may_be_verb(word) and not has_figures


def _agrees_as_verb(before: str, word: str, following: str) -> bool:
    """Whether the middle one of three words is a verb whose subject is the first."""
    agrees = word.endswith("s") != _is_plural(before)
    is_deed = is_only_verb(word) or (may_be_verb(word) and sort_of(before) == "actor")
    if agrees and is_deed and sort_of(before) != "unknown":
        return True
    is_known = sort_of(word) != "unknown"
    has_own_verb = is_known and may_be_verb(following) and following not in english.ADVERBS
    if following in ("(", ":", FIGURE, "of") or has_own_verb:
        return False
    if may_be_verb(word):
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
    kept = [term for term in own if _is_part_of_name(term)][-_MOST_NAME_WORDS:]
    if not kept:
        return None
    spelt = " ".join(text[term.start : term.end] for term in kept).removesuffix("'s")
    ends_in_name = run[-1].is_capitalised and sort_of(spelt) == "unknown"  # As "young Perrin" does.
    is_proper = (is_all_capitalised or ends_in_name) and not determiners
    if ends_in_name and run[1:] and not run[-2].is_capitalised:  # As in "the dryad Ilwen".
        is_proper |= sort_of(run[-2].text) in ("person", "beast")
    is_name = is_proper or (is_all_capitalised and len(run) > 1)
    is_common = sort_of(spelt) != "unknown" and sort_of_name(spelt) == sort_of(spelt)
    return Noun(
        spelt if is_name and not is_common else spelt.lower(),
        kept[0].start,
        kept[-1].end,
        determiner=determiners[-1].text if determiners else "",
        owner=re.sub("'s?$", "", run[owners[-1]].text) if owners else "",
        is_proper=is_proper,
    )


def _is_part_of_name(term: Term) -> bool:
    is_measure = re.search(r"\d|-thick|-wide|-foot", term.text)
    return not is_measure and term.text not in (",", "wearing", "wielding", *english.VAGUE)


def _needs_no_determiner(noun: Noun, terms: Sequence[Term], at: int, end: int) -> bool:
    """Whether words with no determiner are plainly a noun, and no verb or adjective."""
    before, following = _text_at(terms, at - 1), _text_at(terms, end)
    is_one_word = end - at == 1
    # A rule's name may have capitals, as "Force Open" and "Large" do.
    if noun.head in english.DEEDS | english.ORDINALS or re.fullmatch(english.SIZES, noun.head):
        return False
    if is_one_word and _is_participle(terms, at):
        return False
    if not before and _begins_note(noun, terms, end):
        return True
    has_object = following in english.DETERMINERS or following in english.PRONOUNS
    is_described = following == "itself" or _text_at(terms, end + 1) == "size"
    if is_one_word and has_object and not is_described:
        return False
    if before in english.AUXILIARIES - {"are", "has", "have"} or before in english.PRONOUNS:
        return noun.is_proper
    if before == "to" or (may_be_verb(terms[at].text) and before in ("and", "or", "that", "which")):
        return noun.is_proper or (following == "(" and noun.sort == "thing")
    if sort_of(noun.text) != "unknown" or (noun.is_proper and (at > 0 or not is_one_word)):
        return True
    if is_solid(noun.head) and (before in english.PREPOSITIONS or not is_one_word):
        return True
    is_subject = following in english.AUXILIARIES or following in ("(", ":", FIGURE)
    return before in ("", ";") and is_subject and not re.match(r"\w+ing$", terms[at].text)


def _is_participle(terms: Sequence[Term], at: int) -> bool:
    """Whether a lone word is like the last of "must be Forced" or "it stops working"."""
    word, before = terms[at].text, _text_at(terms, at - 1)
    return (word.endswith("ed") and (before == "be" or _text_at(terms, at + 1) == "open")) or (
        word.endswith("ing")
        and (before == "are" or is_only_verb(before))
        and _text_at(terms, at + 1) != "("
    )


def _begins_note(noun: Noun, terms: Sequence[Term], end: int) -> bool:
    """Whether first words are like those of "winch by the door: AC 15" or "4 jinkins, 9 hp"."""
    if not any(term.statement and not term.statement.is_check for term in terms[end:]):
        return False
    if terms[0].text.isdigit():
        return noun.is_plural
    following = _text_at(terms, end)
    has_clause = following == "it" and may_be_verb(_text_at(terms, end + 1))
    is_placed = following in english.PREPOSITIONS and not may_be_verb(noun.head)
    return (is_placed or has_clause) and is_solid(noun.head)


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
