"""Pasted attacks, with any words that were typed around them, to text for the strict reader."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sunderkit import limits
from sunderkit.lexicon import swing_count_pattern
from sunderkit.parsing.pasted.attack_line import Style, Vocabulary, is_two_handed, strict_runs
from sunderkit.parsing.pasted.cleaning import cleaned, shortened
from sunderkit.parsing.pasted.wording import say
from sunderkit.text import plain, whole

_MOST_TYPED = 120  # The most characters that may be typed around one stat line.
_MOST_NAMED = 12  # The most pieces set aside, or remarks, that an answer lists.
_NAME_AT_MOST = 80

_THEN = re.compile(r"(?i)[,;]?\s?\b(?:and )?then\b[,:]?\s?")
# The "2x" before a stat line. A number of ten digits or more is not taken for a count.
_TIMES = re.compile(rf"(?i)(?![0-9]{{10}}){swing_count_pattern('x×')}(?:\s|(?=[a-z]))")
_EVERY = re.compile(r"(?i)\(?(?:once )?every\b")
_BETWEEN_CLAUSES = re.compile(r"(?i)[,;]|(?<!once) (?=\(?(?:once )?every\b)")
_FULL_STOP = r"(?<!\bft)(?<!\bvs)(?<!\bin)(?<!\blb)\.(?!\d)"
_PAUSE = re.compile(r"[,;\n]|\.(?!\d)|(?<=\)) |(?<=damage) ")
_PROSE = re.compile(r"(?i)(?:and|or|if|but|the|it|a|an|which|on|unless)\b")


@dataclass
class StrictAttacks:
    """The strict text that a pasted text comes to, with what was left out of it."""

    text: str = ""  # For the strict reader.
    set_aside: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def read_attacks(text: str, style: Style, vocabulary: Vocabulary) -> StrictAttacks | None:
    """Turn pasted stat lines into strict text, or return None if the text has none."""
    if not style.mark.search(_cleaned(text[: limits.PASTED])):
        return _long_sequence(text)
    reading, pieces = StrictAttacks(), list(_split_at_then(_cleaned(text), style))
    whole(len(pieces), "The number of swings in a round", 1, limits.SWINGS)
    reading.text = " then ".join(
        _strict_line(each, reading, style, vocabulary)
        if style.mark.search(each)
        else plain(each, "attack")
        for each in pieces
    )
    reading.set_aside = _first_few(map(shortened, reading.set_aside))
    reading.remarks = _first_few(iter(reading.remarks))
    return reading


def _cleaned(text: str) -> str:
    """Clean the text, and remove the markup that online tabletops put around a roll.

    A star between numbers is kept as a times sign.
    """
    if len(text) <= limits.PASTED:
        text = re.sub(r";\{[^{}]*\}|\[/?[a-z]+\](?<!action\])|\[\[|\]\]", "", text)
        text = re.sub(r"(?<=[\d)])(?:\*| \* )(?=[\d(])", "×", text)
    return cleaned(text, "attack").replace("\t", " ")


def _long_sequence(text: str) -> StrictAttacks | None:
    """Accept attacks joined by "then" that are too long for a typed text, or return None.

    A pasted full attack can come to such a text, and that must read back.
    """
    pieces = text.split(" then ")
    if limits.TEXT < len(text) <= limits.PASTED and 1 < len(pieces) <= limits.SWINGS:
        return StrictAttacks(" then ".join(plain(each, "attack") for each in pieces))
    return None


def _first_few(lines: Iterator[str]) -> list[str]:
    """The first few different lines, and then a count of the rest."""
    found = [each for each in dict.fromkeys(lines) if each]
    if len(found) > _MOST_NAMED + 1:
        return [*found[:_MOST_NAMED], str(say.more(count=len(found) - _MOST_NAMED))]
    return found


def _split_at_then(text: str, style: Style) -> Iterator[str]:
    """Split at each "then" that was typed, and at none that is in the book's prose."""
    start, thens = 0, list(_THEN.finditer(text))
    for then, end in zip(thens, [*(each.start() for each in thens[1:]), len(text)], strict=False):
        following = text[then.end() : end]
        if mark := style.mark.search(following):
            name = following[: mark.start()]
            is_typed = len(name) < _NAME_AT_MOST and len(re.findall(r"\.\s", name)) <= 1
            is_typed = is_typed or text[: then.start()].endswith(".")
        else:
            is_last_words = end == len(text) and not following.endswith((".", ")"))
            is_last_words = is_last_words and not _PROSE.match(following)
            is_typed = is_last_words or re.match(r"[+-]?\d|d\d", following) is not None
            is_typed = is_typed or (text[then.start() - 1] in ".)" and then[0].islower())
        if is_typed:
            yield text[start : then.start()]
            start = then.end()
    yield text[start:]


def _strict_line(text: str, reading: StrictAttacks, style: Style, vocabulary: Vocabulary) -> str:
    """The strict text for one stat line and the words typed around it.

    Whatever is left out is added to `reading`.
    """
    times = _TIMES.match(text)
    text, typed = _typed_before(text[times.end() if times else 0 :], vocabulary)
    line = style.read(text, vocabulary)
    if _is_typed(line.before.strip(" .\n"), vocabulary):
        typed, line.before = [*typed, line.before], ""
    after, typed_after = _typed_after(line.after, vocabulary)
    words = ", ".join([*typed, *typed_after])
    if len(words) > _MOST_TYPED:
        raise say.unclear.refusal(said=words)
    clauses = _BETWEEN_CLAUSES.split(" ".join(words.split()))
    clauses = [each.strip(" .") for each in clauses if each.strip(" .")]
    pace = [each for each in clauses if _EVERY.match(each)]
    others = [each for each in clauses if each not in pace]
    runs = strict_runs(line, others, int(times[1]) if times else 1, style, vocabulary)
    reading.set_aside += [line.before, *line.set_aside, *_sentences(after)]
    reading.remarks += (each.sentence for each in (*line.remarks, *style.left_out(after)))
    return ", ".join([" then ".join(runs), *pace])


def _is_typed(clause: str, vocabulary: Vocabulary) -> bool:
    """Whether a clause is attack words that a user added, and not the book's prose."""
    is_pace = _EVERY.match(clause) and len(clause.split()) <= 5
    is_extra = re.fullmatch(r"(?i)\+ ?\d*d?\d+(?: [a-z]+){1,2}", clause)
    return bool(is_pace or is_extra) or is_two_handed(clause) or vocabulary.is_word(clause)


def _typed_before(text: str, vocabulary: Vocabulary) -> tuple[str, list[str]]:
    """Split off the clauses typed before a stat line. Returns the rest, and those clauses."""
    typed: list[str] = []
    while (found := re.match(r"([^,.\n]{1,30}),\s?", text)) and _is_typed(found[1], vocabulary):
        if found[1].startswith("+"):  # A "+5 to hit" is the stat line's own.
            break
        typed.append(found[1])
        text = text[found.end() :]
    return text, typed


def _typed_after(tail: str, vocabulary: Vocabulary) -> tuple[str, list[str]]:
    """Split the text after a stat line into the book's prose and the clauses typed after it.

    Where the prose has plainly ended, all the rest was typed. Elsewhere, only known words were.
    """
    stops = [found.end() for found in re.finditer(_FULL_STOP, tail.rstrip(". "))]
    end = stops[-1] if stops else 0
    ending = tail[end:].strip()
    words = ending.lstrip(",; ")
    if stops and ending.startswith(","):
        return tail[:end], [words]
    is_sentence = words.endswith(".") and (stops or len(words.split()) > 2)
    is_printed = is_sentence or ending[:1].isupper() or _PROSE.match(words)
    is_page_number = stops and words.isdigit()
    if words and not is_printed and not is_page_number and not words.startswith("("):
        return tail[:end], [words]
    typed: list[str] = []
    end = len(tail.rstrip(". "))
    for pause in reversed([*_PAUSE.finditer(tail, 0, end)]):
        clause = tail[pause.end() : end].strip()
        if clause and not _is_typed(clause, vocabulary):
            return tail[: end + 1], typed
        typed.insert(0, clause)
        end = pause.start()
    if _is_typed(tail[:end].strip(), vocabulary):
        return "", [tail[:end], *typed]
    return tail[:end], typed


def _sentences(prose: str) -> list[str]:
    """Split prose into the pieces that are shown as set aside.

    A short last clause is a piece of its own. It may have been typed, so shortening a long sentence
    must not hide it.
    """
    *most, last = re.split(rf"{_FULL_STOP}\s|\n(?=[A-Z])", prose)
    body, _, clause = last.rpartition(",")
    if shortened(last).endswith("...") and len(clause.split()) <= 3 and clause[-1:] not in ".)":
        return [*most, body, clause]
    return [*most, last]
