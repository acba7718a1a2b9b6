"""The odds from here: the verdict, its chart, routes side by side, and tuning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import sunderkit
from sunderkit import SunderError
from sunderkit.model.acts import Act
from sunderkit.model.attack import Attack
from sunderkit.model.progress import Progress
from sunderkit.model.ways import Way
from sunderkit.parsing.game import AnyGame
from sunderkit.views.party import who_acts
from sunderkit.vocabulary.units import read_rounds, read_seconds, round_length
from sunderkit.web.pages.plan.question import Question
from sunderkit.web.pages.plan.tally import StruckTarget, tally_of
from sunderkit.web.pages.rendering import render

if TYPE_CHECKING:
    from fractions import Fraction

    from sunderkit.odds.verdict import Odds

V = TypeVar("V")

# There are no odds while one of these has a fault. Each is given with its name in a message.
# A fault in any other field costs only its own part of the answer.
_NEEDED_FIELDS = {"attack": "attack", "within": "time limit", "pace": "round's length"}


class _Fields:
    """Reads the form one field at a time, so that each refusal can stand beside its own."""

    def __init__(self) -> None:
        self.errors: list[dict[str, Any]] = []

    def refuse(self, field: str, message: str, index: int = 0) -> None:
        """Record a refusal, to be shown beside one box of a field."""
        self.errors.append({"field": field, "index": index, "message": message})

    def each(self, field: str, texts: list[str], read: Callable[[str], V]) -> list[V]:
        """Read each box of a field that is not blank, and record any refusals."""
        values = []
        for index, text in enumerate(texts):
            try:
                values += [read(text)] if text.strip() else []
            except SunderError as refusal:
                self.refuse(field, str(refusal), index)
        return values

    def one(self, field: str, text: str, read: Callable[[str], V]) -> V | None:
        """Read a field with one box. Return None if it is blank or refused."""
        return next(iter(self.each(field, [text], read)), None)

    def work(self, field: str, job: Callable[[], V]) -> V | None:
        """Run a calculation. If it is refused, record that against a field and return None."""
        return self.one(field, field, lambda _: job())

    @property
    def to_mend(self) -> str:
        """The message that names a field which the odds wait for, or "" if there is none."""
        needed = (_NEEDED_FIELDS[e["field"]] for e in self.errors if e["field"] in _NEEDED_FIELDS)
        return next((f"Mend the {each} that is marked, for the odds." for each in needed), "")


@dataclass(frozen=True)
class _ReadQuestion:
    """The form's fields, once they have been read into values."""

    tally: StruckTarget
    attacks: list[Act]
    ways: list[Way]
    within: int | None
    pace: "Fraction | None"


def answer_part(game: AnyGame, question: Question) -> dict[str, Any]:
    """Render the page's odds, and list the refusal of each field that has one."""
    fields = _Fields()
    answer = _answer(game, question, fields)
    shown = {"why_none": answer} if isinstance(answer, str) else {"why_none": ""} | answer
    return {"html": render("plan_answer.html", **shown), "errors": fields.errors}


def _answer(game: AnyGame, question: Question, fields: _Fields) -> dict[str, Any] | str:
    """Read the form, and return the template's values or a message on why there are no odds."""
    try:
        tally = tally_of(game, game.target(question.object), question)
    except SunderError:
        tally = None

    def checked(act: V, *, on_trust: bool = False) -> V:
        if isinstance(act, Attack):
            act.check_repeatable()
        if tally and isinstance(act, Way):
            act.check(tally.target, tally.remaining, on_trust=on_trust)
        return act

    attacks: list[Act] = fields.each("attack", question.attack, lambda t: checked(game.act(t)))
    ways = fields.each("way", question.way, lambda t: checked(game.way(t), on_trust=True))
    pace = fields.one("pace", question.pace, read_seconds)
    seconds = round_length(game.target_type.round_seconds, pace)
    within = fields.one("within", question.within, lambda text: read_rounds(text, seconds))
    if fields.to_mend:
        return fields.to_mend
    if not tally:
        return "The odds appear here, once the object has its figures."
    if tally.is_through:
        return f"They are through: it is {tally.target.condition(tally.remaining)}."
    if not (attacks or ways or game.party):
        return "Say who is attacking, for the odds."
    return _with_odds(game, question, _ReadQuestion(tally, attacks, ways, within, pace), fields)


def _with_odds(
    game: AnyGame, question: Question, asked: _ReadQuestion, fields: _Fields
) -> dict[str, Any] | str:
    """Work out the odds, routes and tuning for the template, or say which field to mend."""
    # These import numpy, which the static site loads only once it needs the odds.
    from sunderkit.odds import wording
    from sunderkit.odds.report import swing_ruling_lines
    from sunderkit.odds.verdict import paced_round
    from sunderkit.views.odds import who_does_what
    from sunderkit.web.pages.plan.chart import chart

    target = asked.tally.target
    chosen = fields.work("attack", lambda: who_acts(game, target, asked.attacks, asked.ways))
    attacks, roles = chosen or ([], [])
    if roles and not attacks and not asked.ways:
        fields.refuse("attack", "No one in the party can help. Type an attack.")
    fields.one("pace", question.pace, lambda _: paced_round(target, attacks, asked.pace))

    def assess() -> "Odds":
        progress = _progress(question, asked.tally, [*attacks, *asked.ways])
        return sunderkit.assess(
            target,
            attacks,
            within=asked.within,
            stakes=question.stake,
            ways=asked.ways,
            pace=asked.pace,
            remaining=progress.remaining if asked.tally.damage else None,
            successes=progress.successes,
            jammed=progress.jammed,
        )

    if fields.to_mend or not (odds := fields.work("attack", assess)):
        return fields.to_mend
    party = odds.party
    without_ways = [act for act in party if not isinstance(act, Way)] or party
    if question.chance.strip() and asked.within is None:
        fields.refuse("chance", "Give a time limit too, to tune it to.")
    tuning = (within := asked.within) and fields.one(
        "chance",
        question.chance,
        lambda chance: sunderkit.tune(
            target, without_ways, within=within, chance=chance, pace=asked.pace
        ),
    )
    return {
        "odds": odds,
        "tally": asked.tally,
        "question": question,
        "wording": wording,
        "rulings": swing_ruling_lines(odds),
        "roles": " ".join(who_does_what(roles)),
        "chart": chart(odds),
        "routes": fields.work("route", lambda: _routes(game, question, odds, party, asked, fields)),
        "tuning": tuning,
        "is_tuned_without_ways": len(without_ways) < len(party),
    }


def _progress(question: Question, tally: StruckTarget, acts: Sequence[Act]) -> Progress:
    """Combine the points left after the hits with the successes and jam that a scene passed on."""
    target = tally.target
    picks = (act for act in acts if isinstance(act, Way) and act.picks)
    checks = (way.check(target, target.points, on_trust=True) for way in picks)
    needed = max((check.needed for check in checks), default=1)
    # The lock may have been changed to one that needs fewer successes. It still takes one more.
    successes = min(question.number("successes"), needed - 1)
    return Progress(tally.remaining, successes, bool(question.jammed))


def _routes(
    game: AnyGame,
    question: Question,
    own: "Odds",
    party: Sequence[Act],
    asked: _ReadQuestion,
    fields: _Fields,
) -> list["Odds"]:
    """Compare the object with the other routes. Its row reuses the headline's odds, `own`."""
    from sunderkit.odds.comparing import open_to, quickest_first  # It imports numpy.

    others = fields.each("route", question.route, game.target)
    others += open_to(party, game.catalogue()) if question.catalogue else []
    others = [each for each in dict.fromkeys(others) if each != own.target or asked.tally.damage]
    if not others:
        return []
    limits: dict[str, Any] = {"within": asked.within, "pace": asked.pace, "stakes": question.stake}
    return quickest_first([own, *sunderkit.compare(others, party, **limits)])
