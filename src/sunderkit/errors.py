"""Every way that Sunderkit refuses."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, Self

MESSAGE_LENGTH = 200  # The most characters that a refusal should take.
_SHORT_SUBJECT = 28


class Offer(NamedTuple):
    """Text to write instead, and what it would mean."""

    text: str
    meaning: str = ""


def written_offers(offers: Iterable[Offer]) -> str:
    """The offers as part of a sentence: each text in quotes, with its meaning, joined by "or"."""
    return ", or ".join(f'"{each.text}" {each.meaning}'.rstrip() for each in offers)


def _abridged(offers: Sequence[Offer], typed: str) -> list[Offer]:
    """The offers with an ellipsis for what they share at each end, but for one word of context.

    A lone offer is compared with what was `typed`.
    """
    texts = [each.text.split() for each in offers]
    compared = texts if len(texts) > 1 else [*texts, typed.split()]
    before = _shared_words(compared)
    after = _shared_words([words[before:][::-1] for words in compared])
    # An ellipsis in place of a single word would save nothing.
    start, cut = (shared - 1 if shared > 2 else 0 for shared in (before, after))
    return [
        offer._replace(text=_with_ellipses(words, start, len(words) - cut))
        for offer, words in zip(offers, texts, strict=True)
    ]


def _without_middles(offers: list[Offer]) -> list[Offer]:
    """The offers with an ellipsis inside each long one, unless two would then look the same."""
    shortened = []
    for offer in offers:
        words = offer.text.split()
        kept = [*words[:3], "...", words[-1]] if len(words) > 6 else words
        shortened.append(offer._replace(text=" ".join(kept)))
    return shortened if len({each.text for each in shortened}) == len(offers) else offers


def _shared_words(texts: list[list[str]]) -> int:
    """The number of words that all the texts begin with."""
    columns = enumerate(zip(*texts, strict=False))
    return next((at for at, column in columns if len(set(column)) > 1), min(map(len, texts)))


def _with_ellipses(words: list[str], start: int, end: int) -> str:
    kept = " ".join(words[start:end])
    return ("..." if start else "") + (f"{kept.rstrip(',')}..." if end < len(words) else kept)


def _with_slip_mended(line: str, said: str, meant: str) -> str:
    """The line with `meant` in place of `said`, whose first words may be later clauses there."""
    old, new = said.split(), meant.split()
    for start in range(_shared_words([old[:-1], new]) + 1):
        if found := re.search(re.escape(" ".join(old[start:])), line, re.IGNORECASE):
            return f"{line[: found.start()]}{' '.join(new[start:])}{line[found.end() :]}"
    _, comma, clauses = line.partition(",")
    return f"{meant}{comma}{clauses}"  # It was respelt on the way, so it stands for the whole name.


def _without_spare_commas(text: str) -> str:
    """A text that a word was cut from, without the comma that the word leaves over."""
    return text.replace(" ,", ",").replace(",,", ",").strip(" ,")


class SunderError(ValueError):
    """A refusal of bad input. The message names the cause, and nothing was changed.

    Args:
        cause: What is wrong, as text or as a line of wording.
        word: The keyword at fault, if it is known.
        span: The start and end of the characters at fault, if they are known.
        offers: Texts to write instead. They are whole here, though a long message abridges them.
        former_reading: For text that release 0.2.0 accepted, what to write for the meaning that
            it had then. Stored text is migrated with it, so it is given even if it is not offered.
    """

    def __init__(
        self,
        cause: object,
        *,
        word: str = "",
        span: tuple[int, int] | None = None,
        offers: Iterable[Offer | str] = (),
        former_reading: str | None = None,
    ) -> None:
        super().__init__(str(cause))
        self.cause = cause
        self.word = word
        self.span = span
        self.offers = tuple(Offer(each) if isinstance(each, str) else each for each in offers)
        self.former_reading = former_reading
        self.subject = ""  # What was being read, in quotes.
        self.command_advice = ""  # A sentence that names a command, and so is not for a page.
        self.typed = ""  # The whole of that text, which the offers are to replace.
        self.rejected: tuple[Offer, ...] = ()  # Offers that the text's own reader would refuse.
        self._guesses: tuple[Offer, ...] = ()
        self._slip: tuple[str, tuple[str, ...]] = ("", ())

    @property
    def is_about_meaning(self) -> bool:
        """Whether every word was read, and the refusal only asks which of two meanings holds."""
        return self.former_reading is not None

    def with_command_advice(self, sentence: str) -> Self:
        """Add a sentence that only the command prints, and return this error."""
        self.command_advice = sentence
        return self

    def as_slip(self, said: str, meant: Iterable[str]) -> Self:
        """Record the words that the cause's "Did you mean" asks about, and return this error."""
        self._slip = said, tuple(meant)
        return self

    def with_guesses(self, *pieces: Offer) -> Self:
        """Record what else might stand in place of `span`, and return this error.

        A guess is too unsure for the message. A page shows it as a button if there is no offer.
        """
        self._guesses = pieces
        return self

    @property
    def corrections(self) -> tuple[Offer, ...]:
        """Whole texts to write instead: the offers, or else the guesses."""
        return self.offers or self._guesses

    def correct_with(self, corrections: Iterable[Offer]) -> None:
        """Replace the corrections, for a caller whose text is more than the one that was read."""
        if self.offers:
            self.offers, self._guesses = tuple(corrections), ()
        else:
            self._guesses = tuple(corrections)

    def correct(self, line: str, works: Callable[[str], bool]) -> None:
        """Make the offers and guesses whole texts to replace `line`. Keep those that work."""
        self._extend_offers(line, (0, len(line)))
        self.rejected = tuple(each for each in self.offers if not works(each.text))
        self.offers = tuple(e for e in dict.fromkeys(self.offers) if e not in self.rejected)
        said, meant = self._slip
        guesses = [Offer(_with_slip_mended(line, said, each)) for each in meant]
        guesses += (Offer(_without_spare_commas(e.text), e.meaning) for e in self._guesses)
        wanted = () if self.offers else dict.fromkeys(guesses)
        self._guesses = tuple(each for each in wanted if works(each.text))
        self.typed = line

    @property
    def without_offers(self) -> str:
        """The message for a page, which shows the `corrections` as buttons beside it."""
        return str(self.cause) if self.offers else str(self)

    def for_command(self) -> str:
        """The message as the command prints it, with any advice that there is room for."""
        advised = f"{self} {self.command_advice}".rstrip()
        return advised if len(advised) <= MESSAGE_LENGTH else str(self)

    def offer_whole(self, text: str) -> None:
        """Make each offer a whole text, by putting it in place of `span`."""
        self._extend_offers(text, (0, len(text)))
        self.offers = tuple(dict.fromkeys(self.offers))

    def widen(self, text: str, span: tuple[int, int]) -> None:
        """Put the fault down to a wider span of the text, and extend each offer to replace that."""
        self._extend_offers(text, span)
        self.span = span

    def _extend_offers(self, text: str, wider: tuple[int, int]) -> None:
        start, end = self.span or wider
        before, after = text[wider[0] : start], text[end : wider[1]]
        self.rewrite_offers(lambda piece: " ".join(f"{before}{piece}{after}".split()))

    def rewrite_offers(self, rewrite: Callable[[str], str]) -> None:
        """Change the text of every offer and guess, and of the former reading, in one way."""
        self._guesses = tuple(Offer(rewrite(each.text), each.meaning) for each in self._guesses)
        self.offers = tuple(Offer(rewrite(each.text), each.meaning) for each in self.offers)
        if self.former_reading is not None:
            self.former_reading = rewrite(self.former_reading)

    def __str__(self) -> str:
        """The fullest wording that fits in `MESSAGE_LENGTH`, or else the shortest."""
        wordings = [*self._wordings()]
        return next((each for each in wordings if len(each) <= MESSAGE_LENGTH), wordings[-1])

    def _wordings(self) -> Iterator[str]:
        """The message in full, then with abridged offers, then with less and less of its subject.

        The cause and every offer are always there.
        """
        cause = str(self.cause)
        subject = "" if self.subject in cause else self.subject
        short = f'{subject[:_SHORT_SUBJECT]}..."' if len(subject) > _SHORT_SUBJECT + 4 else subject
        abridged = _abridged(self.offers, self.typed)
        for quoted, offers in (
            (subject, self.offers),
            (subject, abridged),
            (short, abridged),
            ("", abridged),
            ("", _without_middles(abridged)),
        ):
            advice = f" Write {written_offers(offers)}." if offers else ""
            yield f"{quoted}: {cause}{advice}" if quoted else f"{cause}{advice}"


class InvalidInputError(SunderError):
    """Text or a value that cannot be read, or that the game's rules do not allow."""


class UnknownNameError(SunderError):
    """A name that matches nothing."""


class AmbiguousNameError(SunderError):
    """A name that matches several things.

    Args:
        message: What is wrong.
        matches: The names that it could mean.
    """

    def __init__(self, message: str, matches: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.matches = tuple(matches)


class LimitError(SunderError):
    """Input past one of the stated limits."""


class StorageError(SunderError):
    """A file that cannot be read or written, is damaged, or is from a newer release."""


class StaleError(SunderError):
    """The scene has changed since the revision that the caller expected."""


class CampaignError(SunderError):
    """A campaign with bad entries, none of which was stored.

    Args:
        problems: Each bad entry, named as in "objects.gate", with its cause.
    """

    def __init__(self, problems: Iterable[tuple[str, str]]) -> None:
        self.problems = tuple(problems)
        entries = (f"{entry}: {cause}".replace("\n", "\n  ") for entry, cause in self.problems)
        super().__init__("\n  ".join(["Nothing was changed. Mend these entries:", *entries]))


class SheetError(SunderError):
    """A prep sheet with bad rows, none of which was imported.

    Args:
        problems: The number of each bad row, with its cause.
    """

    def __init__(self, problems: Iterable[tuple[int, str]]) -> None:
        self.problems = tuple(problems)
        rows = (f"Row {row}: {cause}".replace("\n", "\n  ") for row, cause in self.problems)
        super().__init__("\n  ".join(["Nothing was imported. Mend these rows:", *rows]))
