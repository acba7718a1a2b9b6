"""Refusing a name that would be misread."""

from collections.abc import Iterable
from dataclasses import replace

from sunderkit.errors import UnknownNameError
from sunderkit.parsing.catalogue import AnyCatalogue
from sunderkit.parsing.everyday import things
from sunderkit.parsing.everyday.dictionary import is_english
from sunderkit.parsing.everyday.implied import implications
from sunderkit.parsing.everyday.naming import Name, NamePart, NameReader, known_words
from sunderkit.parsing.everyday.wording import say
from sunderkit.parsing.phrase import Phrase
from sunderkit.text import likely_meant, offer, quote
from sunderkit.vocabulary.names import WORD, words

_COMMON_SUBSTANCES = ("iron", "steel", "brick")


def check_name(phrase: Phrase, name: Name, reader: NameReader, catalogue: AnyCatalogue) -> None:
    """Refuse a name that is unknown or contradicts itself, or has a word that would be lost."""
    if numbers := name.parts_about("number"):
        raise say.number.refusal(said=numbers[0].text)
    _check_spelling(name, catalogue)
    if not name.is_known:
        _check_unknown_noun(name, catalogue)
    _check_words_without_rules(phrase, name)
    if len(sizes := {each.value: each.text for each in name.parts_about("size")}) > 1:
        raise say.two_sizes.refusal("size", said=sizes.values())
    check_substance(phrase, name, reader)


def _check_unknown_noun(name: Name, catalogue: AnyCatalogue) -> None:
    """Refuse an unknown thing unless it has a substance, and either a noun or a size."""
    if not name.noun and not name.parts_about("size", "bigger", "measure"):
        raise UnknownNameError(say.no_noun(name=name.text))
    if not name.parts_about("substance"):
        noun, needs = name.noun or "statue", catalogue.custom_needs
        raise UnknownNameError(say.unknown(name=quote(name.text, 60), noun=noun, needs=needs))


def _check_words_without_rules(phrase: Phrase, name: Name) -> None:
    """Refuse a word such as "fireproof" or "not", which no estimate allows for."""
    for part in name.parts_about("immunity", "negative"):
        if part.category == "negative":
            raise say.negative.refusal(said=part.text)
        raise say.immunity.refusal(offers=[_phrase_without(phrase, name, [part])], said=part.text)


def check_substance(phrase: Phrase, name: Name, reader: NameReader) -> None:
    """Refuse a name with two substances that cannot both count, and offer each one alone."""
    parts = name.parts_about("substance", "own")
    if not name.parts_about("substance"):
        return
    families = {reader.substance(each.value).family: each.text for each in parts}
    # Iron and steel give way to a rarer metal, but two rare ones cannot both count.
    rare = {
        each.value: each.text
        for each in parts
        if each.value not in (*families, *_COMMON_SUBSTANCES)
    }
    clash = [*(families if len(families) > 1 else rare).values()]
    is_settled_by_clause = any(each.span == (0, 0) for each in parts)  # As by "made of".
    if len(clash) > 1 and not is_settled_by_clause:
        offers = [
            f"{phrase}, made of {kept}"
            if phrase.has_required_figures
            else _phrase_without(phrase, name, [each for each in parts if each.text != kept])
            for kept in clash
        ]
        raise say.two_substances.refusal("made_of", offers, said=clash)


def _phrase_without(phrase: Phrase, name: Name, parts: Iterable[NamePart]) -> str:
    """The phrase's text, with those parts taken out of its name."""
    return str(replace(phrase.with_lead_in_name(), name=name.text_without(parts)))


def _check_spelling(name: Name, catalogue: AnyCatalogue) -> None:
    """Refuse a name with an unknown word that is close to one that would change the figures.

    Any other unknown word is let through.
    """
    unknown = [each.text for each in name.parts_about("other") if " " not in each.text]
    if not (unknown := [each for each in unknown if not is_a_word(each)]) and name.is_known:
        return
    words_that_matter = known_words() | catalogue.vocabulary
    mended = name.text
    for word in unknown:
        mended = _with_word_replaced(mended, word, _meant_by(word, words_that_matter)[:1])[0]
    texts, line = [mended], say.misspelt
    if not name.is_known and not is_a_word(name.noun):
        nouns = things.nouns() | catalogue.vocabulary
        texts = _with_word_replaced(mended, name.noun, _meant_by(name.noun, nouns))
        if mended == name.text and name.parts_about("substance"):
            line = say.misspelt_noun
    if texts != [name.text]:
        rows = ((text, catalogue.matches(text)) for text in texts)
        meant = dict.fromkeys(found[0].name if len(found) == 1 else text for text, found in rows)
        raise UnknownNameError(line(name=name.text, offer=offer(meant))).as_slip(name.text, meant)


def _meant_by(word: str, known: Iterable[str]) -> list[str]:
    """The known words that a word is one slip from, unless it is an English word itself."""
    meant = likely_meant(word.casefold(), known)
    return [] if meant and is_english(word) else meant


def is_a_word(text: str) -> bool:
    """Whether it is a real word that the tables know, and so is not a misspelling."""
    spellings = {text.casefold(), *words(text)}
    is_listed = spellings & things.plain_words() or spellings & things.vocabulary()
    return bool(is_listed) or words(text) in implications()


def _with_word_replaced(text: str, word: str, meant: Iterable[str]) -> list[str]:
    """The text with `word` replaced by each word in `meant`, or just the text if there is none."""

    def mend(new: str) -> str:
        return WORD.sub(lambda found: new if found[0] == word else found[0], text)

    return [*map(mend, meant)] or [text]
