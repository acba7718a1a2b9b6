"""The command line's answers as JSON. None of these changes anything."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Annotated

from msgspec import Meta, field

import sunderkit
from sunderkit.odds.comparing import open_to
from sunderkit.parsing.act_text_parser import Examples
from sunderkit.views.campaigns import RulingView, ruling_views
from sunderkit.views.objects import HitView, ObjectView, hit_view, object_view
from sunderkit.views.odds import OddsView, TuningView, odds_view, tuning_view
from sunderkit.views.party import who_acts
from sunderkit.views.weapons import WeaponView, weapon_views
from sunderkit.vocabulary.words import Word
from sunderkit.web.routes.dependencies import Store
from sunderkit.web.routing import Body, Query, Router

router = Router(prefix="/api", tag="Questions")

Attacks = Annotated[list[str], Meta(description="Repeat it for each attacker, in order.")]
Ways = Annotated[list[str], Meta(description='Other ways in, such as "pick 60%".')]
Within = Annotated[str, Meta(description="Rounds (4) or a time (10min).")]


class _InGame(Body):
    rules: Annotated[str, Meta(description=f"{', '.join(sunderkit.RULES)}, or a campaign's name.")]


class ListQuestion(_InGame):
    words: str = ""


class ShowQuestion(_InGame):
    object: str


class HitQuestion(ShowQuestion):
    attack: Attacks
    seed: int | None = None


class OddsQuestion(ShowQuestion):
    attack: Annotated[
        list[str],
        Meta(description="An attack, way in or repair for each who acts. With none, the party."),
    ] = []
    within: Within | None = None
    stake: Annotated[list[str], Meta(description=", ".join(sunderkit.STAKES))] = []
    ways: Ways = field(default_factory=list, name="or")
    pace: str | None = None


class CompareQuestion(_InGame):
    object: Annotated[list[str], Meta(description="With none, the whole catalogue.")] = []
    attack: Attacks = []
    by: Annotated[list[str], Meta(description="The command's name for attack.")] = []
    within: Within | None = None
    pace: str | None = None


class TuneQuestion(ShowQuestion):
    attack: Attacks
    within: Within
    chance: Annotated[str, Meta(description="In percent.")]
    pace: str | None = None


@dataclass
class WordView:
    label: str
    form: str
    meaning: str
    choices: tuple[str, ...]
    example: str
    leads: bool


def _word_views(words: Iterable[Word]) -> list[WordView]:
    return [WordView(w.label, w.form, w.meaning, w.choices, w.example, w.leads) for w in words]


@dataclass
class GameView:
    rules: str
    title: str
    modifiers: list[WordView]
    attack_words: list[WordView]
    weapons: list[WeaponView]
    examples: Examples


@router.get("/games")
async def games() -> list[GameView]:
    """Each game, with the words that its phrases and attacks take."""
    return [
        GameView(
            game.rules,
            game.title,
            _word_views(game.modifiers),
            _word_views(game.attack_words),
            weapon_views(game),
            game.examples,
        )
        for game in map(sunderkit.game, sunderkit.RULES)
    ]


@router.get("/rulings")
def rulings(asked: Annotated[_InGame, Query()], store: Store) -> list[RulingView]:
    """What is decided where the game is silent, and what may a campaign switch?"""
    return ruling_views(store.campaigns.game(asked.rules))


@router.get("/list")
def list_objects(asked: Annotated[ListQuestion, Query()], store: Store) -> list[ObjectView]:
    """What is in the catalogue?"""
    return [
        object_view(target) for target in store.campaigns.game(asked.rules).catalogue(asked.words)
    ]


@router.get("/show")
def show(asked: Annotated[ShowQuestion, Query()], store: Store) -> ObjectView:
    """What are its figures?"""
    return object_view(store.campaigns.game(asked.rules).target(asked.object))


@router.get("/hit")
def hit(asked: Annotated[HitQuestion, Query()], store: Store) -> HitView:
    """What do these hits do, in order, to a fresh one?"""
    game = store.campaigns.game(asked.rules)
    target, attacks = game.target(asked.object), map(game.attack, asked.attack)
    return hit_view(target, sunderkit.hit(target, attacks, Random(asked.seed)))


@router.get("/odds")
def odds(asked: Annotated[OddsQuestion, Query()], store: Store) -> OddsView:
    """Should we roll, and how long will it take?"""
    game = store.campaigns.game(asked.rules)
    target = game.target(asked.object)
    typed, ways = [*map(game.act, asked.attack)], [*map(game.way, asked.ways)]
    party, roles = who_acts(game, target, typed, ways)
    found = sunderkit.assess(
        target, party, within=asked.within, stakes=asked.stake, ways=ways, pace=asked.pace
    )
    return odds_view(found, roles)


@router.get("/compare")
def compare(asked: Annotated[CompareQuestion, Query()], store: Store) -> list[OddsView]:
    """Which way through is quickest?"""
    game = store.campaigns.game(asked.rules)
    targets = [game.target(phrase) for phrase in asked.object]
    attacks = [*map(game.act, asked.attack + asked.by)]
    return [
        *map(
            odds_view,
            sunderkit.compare(
                targets or open_to(attacks, game.catalogue()),
                attacks,
                within=asked.within,
                pace=asked.pace,
            ),
        )
    ]


@router.get("/tune")
def tune(asked: Annotated[TuneQuestion, Query()], store: Store) -> TuningView:
    """How tough can it be and still fall in time that often?"""
    game = store.campaigns.game(asked.rules)
    target, attacks = game.target(asked.object), map(game.act, asked.attack)
    found = sunderkit.tune(
        target, attacks, within=asked.within, chance=asked.chance, pace=asked.pace
    )
    return tuning_view(found)
