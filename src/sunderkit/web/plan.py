"""The planning page: the verdict, its chart, routes side by side, and tuning."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar
from urllib.parse import urlencode

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

import sunderkit
from sunderkit import SunderError
from sunderkit.model.acts import Act
from sunderkit.model.game import AnyGame
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.odds import wording
from sunderkit.odds.comparing import open_to
from sunderkit.odds.verdict import Odds, paced_round
from sunderkit.reading.units import read_rounds, read_seconds, round_length
from sunderkit.views.odds import who_does_what
from sunderkit.web.dependencies import Store, html, render
from sunderkit.web.drawing import chart

router = APIRouter(tags=["Pages"])

V = TypeVar("V")


class PlanForm(BaseModel):
    rules: str = sunderkit.RULES[0]
    object: str = ""
    attack: list[str] = []
    within: str = ""
    pace: str = ""
    stake: list[str] = []
    way: list[str] = []
    route: list[str] = []
    catalogue: bool = False
    chance: str = ""
    scene: int | None = None  # The one to go back to.


@dataclass
class FieldError:
    field: str
    index: int
    message: str


@dataclass
class PlanAnswer:
    html: str
    errors: list[FieldError]


class _Fields:
    """Reads the form one field at a time, so that each refusal can stand beside its own."""

    def __init__(self) -> None:
        self.errors: list[FieldError] = []

    def each(self, field: str, texts: list[str], read: Callable[[str], V]) -> list[V]:
        values = []
        for index, text in enumerate(texts):
            try:
                values += [read(text)] if text.strip() else []
            except SunderError as refusal:
                self.errors.append(FieldError(field, index, str(refusal)))
        return values

    def one(self, field: str, text: str, read: Callable[[str], V]) -> V | None:
        return next(iter(self.each(field, [text], read)), None)


@router.get("/plan", response_class=HTMLResponse)
def plan(form: Annotated[PlanForm, Query()], store: Store) -> HTMLResponse:
    game = store.campaigns.game(form.rules)
    return html("plan.html", form=form, game=game, stakes=sunderkit.STAKES)


@router.get("/parts/plan")
def plan_answer(form: Annotated[PlanForm, Query()], store: Store) -> PlanAnswer:
    game, fields = store.campaigns.game(form.rules), _Fields()
    answer = _answer(game, form, fields)
    text = render(
        "plan_answer.html", game=game, answer=answer, errors=fields.errors, wording=wording
    )
    return PlanAnswer(text, fields.errors)


def _try_on(target: Target, act: Act, *, on_trust: bool = False) -> None:
    if isinstance(act, Way):
        act.check(target, target.points, on_trust=on_trust)


def _answer(game: AnyGame, form: PlanForm, fields: _Fields) -> dict[str, Any] | None:
    target = fields.one("object", form.object, game.target)
    attacks: list[Act] = fields.each("attack", form.attack, game.act)
    ways = fields.each("way", form.way, game.way)
    others = fields.each("route", form.route, game.target)
    pace = fields.one("pace", form.pace, read_seconds)
    seconds = round_length(game.target_type.round_seconds, pace)
    within = fields.one("within", form.within, lambda text: read_rounds(text, seconds))
    if not target or fields.errors:
        return None
    roles = []
    if game.party and not attacks:
        roles = fields.one("attack", "party", lambda _: sunderkit.roles(game, target)) or []
        attacks = [role.attack for role in roles if role.attack]
        if roles and not attacks and not ways:
            fields.errors.append(
                FieldError("attack", 0, "No one in the party can help. Type an attack.")
            )
    fields.each("attack", form.attack, lambda text: _try_on(target, game.act(text)))
    fields.each("way", form.way, lambda text: _try_on(target, game.way(text), on_trust=True))
    fields.one("pace", form.pace, lambda _: paced_round(target, [*attacks, *ways], pace))
    if fields.errors or not (attacks or ways):
        return None

    def assess(_: str) -> Odds:
        return sunderkit.assess(
            target, attacks, within=within, stakes=form.stake, ways=ways, pace=pace
        )

    if not (odds := fields.one("attack", "all", assess)):
        return None
    party = attacks or [*ways]
    routes = [target, *others, *(open_to(party, game.catalogue()) if form.catalogue else [])]
    routes = list(dict.fromkeys(routes))
    compared = fields.one(
        "route",
        "all",
        lambda _: sunderkit.compare(routes, party, within=within, pace=pace) if routes[1:] else [],
    )
    if form.chance.strip() and within is None:
        fields.errors.append(FieldError("chance", 0, "Give a time limit too, to tune it to."))
    blows = [act for act in party if not isinstance(act, Way)] or party
    tuning = within and fields.one(
        "chance",
        form.chance,
        lambda chance: sunderkit.tune(target, blows, within=within, chance=chance, pace=pace),
    )
    phrases = [phrase for phrase in (form.object, *form.route) if phrase.strip()]
    return {
        "odds": odds,
        "phrase": form.object,
        "roles": " ".join(who_does_what(roles)),
        "chart": chart(odds),
        "routes": compared or [],
        "tuning": tuning,
        "is_tuned_without_ways": len(blows) < len(party),
        "cards": "/cards?" + urlencode({"rules": game.name, "object": phrases}, doseq=True),
    }
