"""Refusing a name that would be misread."""

from collections.abc import Iterable
from dataclasses import replace

from sunderkit.errors import UnknownNameError
from sunderkit.parsing.catalogue import AnyCatalogue
from sunderkit.parsing.everyday import things
from sunderkit.parsing.everyday.naming import Name, NameReader, Said, known_words
from sunderkit.parsing.everyday.wording import say
from sunderkit.parsing.phrase import Phrase
from sunderkit.text import likely_meant, offer
from sunderkit.vocabulary.names import WORD, words

_COMMON = ("iron", "steel", "brick")
_SUBSTANCES = ("wood", "stone", "iron", "glass", "clay", "bone", "ice", "leather", "cloth", "paper")


def check(phrase: Phrase, name: Name, reader: NameReader, catalogue: AnyCatalogue) -> None:
    for said in name.saying("number"):
        raise say.number.refusal(said=said.text)
    _check_spelling(name, catalogue)
    if not name.is_known:
        if not name.noun and not name.saying("size", "bigger", "measure"):
            raise UnknownNameError(say.no_noun(name=name.text))
        if not name.saying("substance"):
            noun, needs = name.noun or "statue", catalogue.custom_needs
            raise UnknownNameError(
                say.unknown(name=name.text, noun=noun, substances=_SUBSTANCES, needs=needs)
            )
    is_magic = name.thing and name.thing.kind == "magic item"
    for said in name.saying("immunity", "negative", *(() if is_magic else ["magic"])):
        bare = _without(phrase, name, [said])
        line, offers = {
            "magic": (say.magic, ("{}", *phrase.with_magic)),
            "immunity": (say.immunity, ("{}",)),
            "negative": (say.negative, ()),
        }[said.says]
        raise line.refusal(offers=[each.format(bare) for each in offers], said=said.text)
    if len(sizes := {each.value: each.text for each in name.saying("size")}) > 1:
        raise say.two_sizes.refusal("size", said=sizes.values())
    check_substance(phrase, name, reader)


def check_substance(phrase: Phrase, name: Name, reader: NameReader) -> None:
    said = name.saying("substance", "own")
    if not name.saying("substance"):
        return
    families = {reader.substance(each.value).family: each.text for each in said}
    # Iron and steel give way to a rarer metal, but two rare ones cannot both count.
    rare = {e.value: e.text for e in said if e.value not in (*families, *_COMMON)}
    clash = [*(families if len(families) > 1 else rare).values()]
    if len(clash) > 1 and not any(each.span == (0, 0) for each in said):
        offers = [
            f"{phrase}, made of {kept}"
            if phrase.has_every_figure
            else _without(phrase, name, [each for each in said if each.text != kept])
            for kept in clash
        ]
        raise say.two_substances.refusal("made_of", offers, said=clash)


def _without(phrase: Phrase, name: Name, said: Iterable[Said]) -> str:
    return str(replace(phrase.with_lead_in_name(), name=name.text_without(said)))


def _check_spelling(name: Name, catalogue: AnyCatalogue) -> None:
    """A word that we do not know is taken on trust, unless it is a slip for one that matters."""
    strange = [each.text for each in name.saying("other") if " " not in each.text]
    if not (strange := [each for each in strange if not is_a_word(each)]) and name.is_known:
        return
    that_matter = known_words() | catalogue.vocabulary
    mended = name.text
    for word in strange:
        mended = _mended(mended, word, likely_meant(word.casefold(), that_matter)[:1])[0]
    texts, line = [mended], say.misspelt
    if not name.is_known and not is_a_word(name.noun):
        nouns = things.nouns() | catalogue.vocabulary
        texts = _mended(mended, name.noun, likely_meant(name.noun.casefold(), nouns))
        if mended == name.text and name.saying("substance"):
            line = say.misspelt_noun
    if texts != [name.text]:
        rows = ((text, catalogue.matches(text)) for text in texts)
        meant = [found[0].name if len(found) == 1 else text for text, found in rows]
        raise UnknownNameError(line(name=name.text, offer=offer(dict.fromkeys(meant))))


def is_a_word(text: str) -> bool:
    spellings = {text.casefold(), *words(text)}
    return not all(map(spellings.isdisjoint, (things.plain_words(), things.vocabulary())))


def _mended(text: str, word: str, meant: Iterable[str]) -> list[str]:
    def mend(new: str) -> str:
        return WORD.sub(lambda found: new if found[0] == word else found[0], text)

    return [*map(mend, meant)] or [text]
