"""The object as the question's hits leave it."""

import re
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError, SunderError
from sunderkit.model.strike import Strike, hit
from sunderkit.model.target import Target
from sunderkit.parsing.game import AnyGame
from sunderkit.web.pages.bars import segments
from sunderkit.web.pages.plan.question import Question
from sunderkit.web.pages.rendering import render

# A hit with dice keeps their seed, so that a reload or a link does not roll them again.
_SEEDED = re.compile(r"(.*) #([0-9]{1,9})", re.DOTALL)


@dataclass(frozen=True)
class StruckTarget:
    """The object on the Plan page, with the hits that have been made on it."""

    target: Target
    remaining: int
    hits: tuple[tuple[Strike, ...], ...] = ()

    @property
    def damage(self) -> int:
        return self.target.points - self.remaining

    @property
    def is_through(self) -> bool:
        return self.remaining <= self.target.through_at

    def struck(self, game: AnyGame, text: str, rng: Random) -> "StruckTarget":
        """Return a copy after one more hit, which is read from `text`."""
        if len(self.hits) == limits.HITS_IN_ADDRESS:
            raise LimitError(f"An address holds {limits.HITS_IN_ADDRESS} hits at most.")
        strikes = hit(self.target, [game.attack(text)], rng, remaining=self.remaining)
        return replace(self, remaining=strikes[-1].remaining, hits=(*self.hits, strikes))


def tally_of(game: AnyGame, target: Target, question: Question) -> StruckTarget:
    """Replay the damage and the hits in the page's address on a target."""
    tally = StruckTarget(target, max(0, target.points - question.number("damage")))
    for number, text in enumerate(question.hit, 1):
        seeded = _SEEDED.fullmatch(text)
        text, seed = (seeded[1], int(seeded[2])) if seeded else (text, number)
        try:
            tally = tally.struck(game, text, Random(seed))
        except SunderError as refusal:
            raise InvalidInputError(f"Hit {number} cannot be made. {refusal}") from refusal
    return tally


def next_hit(game: AnyGame, question: Question) -> dict[str, str]:
    """Check the total just called out, and write it as a hit with the seed of any dice."""
    if not question.object.strip():
        raise InvalidInputError("Say what they are breaking first.")
    tally = tally_of(game, game.target(question.object), question)
    if not tally.remaining:
        raise InvalidInputError(f"It is already {tally.target.condition(0)}.")
    seed = Random().randrange(10**6)
    rng = Random(seed)
    try:
        tally.struck(game, question.total, rng)
    except SunderError as refusal:
        refusal.subject = ""  # The page quotes the total itself.
        raise
    has_dice = rng.getstate() != Random(seed).getstate()
    return {"hit": f"{question.total} #{seed}" if has_dice else question.total}


def tally_part(game: AnyGame, question: Question, **onward: Any) -> dict[str, str]:
    """Render the object's bar and hits. A server passes the scene to add it to in `onward`."""
    target = tally = fault = None
    try:
        target = game.target(question.object)
        tally = tally_of(game, target, question)
    except SunderError as refusal:
        fault = refusal if target else None  # The object's box explains its own.
    bar = segments(tally.target, tally.remaining) if tally else []
    shown = {"game": game, "question": question, "tally": tally, "fault": fault, "bar": bar}
    return {"html": render("plan_tally.html", onward=onward, **shown)}
