"""Runs in the browser's worker, and answers what the page would otherwise ask a server."""

import json
from functools import lru_cache
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import ModuleLoader

from sunderkit import SunderError, UnknownNameError, games
from sunderkit.effort import Budget
from sunderkit.naming import name_key
from sunderkit.parsing.game import AnyGame
from sunderkit.text import printable, quote
from sunderkit.web.pages.finding import BoxQuestion, found_part
from sunderkit.web.pages.plan.answer import answer_part
from sunderkit.web.pages.plan.form import form_part
from sunderkit.web.pages.plan.question import Question
from sunderkit.web.pages.plan.tally import next_hit, tally_part
from sunderkit.web.pages.rendering import TEMPLATES

if TYPE_CHECKING:
    from sunderkit.campaigns.game import CampaignGame

TEMPLATES.loader = ModuleLoader(Path(__file__).with_name("templates"))

# Statuses that tell engine.js to ask again: with numpy installed, or in its slow lane.
NEEDS_NUMPY, TOO_SLOW = 428, 503

_QUICK_WORK = 1e8  # The budget of a question in the quick lane.
_PARTS = {
    "/parts/form": form_part,
    "/parts/hit": next_hit,
    "/parts/tally": tally_part,
    "/parts/plan": answer_part,
}


def respond(url: str, body: str, campaign: str, is_quick: bool) -> str:
    """Answer one of the page's requests, with `[status, text]` as JSON.

    `campaign` is the loaded campaign's file in Base64, or "". With `is_quick`, a question that
    needs too much work is given up, and its status is `TOO_SLOW`.
    """
    status, answer = TOO_SLOW, {}
    try:
        with Budget(_QUICK_WORK if is_quick else inf).attempt():
            status, answer = 200, _answer(url, body, campaign)
    except SunderError as refusal:
        status, answer = 422, {"detail": printable(str(refusal))}
    except ModuleNotFoundError as missing:
        if missing.name != "numpy":
            raise
        status = NEEDS_NUMPY
    return json.dumps([status, answer if isinstance(answer, str) else json.dumps(answer)])


def _answer(url: str, body: str, campaign: str) -> Any:
    """Route a request as the server would. `/campaign` only checks a file and gives its name."""
    path, _, query = url.partition("?")
    if path == "/campaign":
        loaded = _campaign(body)
        return {"name": loaded.name, "migrated": loaded.campaign.migrated}
    if path == "/parts/find":
        asked = BoxQuestion.of(query)
        asked.typed = json.loads(body)["typed"] if body else asked.typed
        return found_part(_game(asked.rules, campaign), asked)
    question = Question.of(query)
    return _PARTS[path](_game(question.rules, campaign), question)


def _game(rules: str, campaign: str) -> AnyGame:
    """The game that `rules` names, or else the loaded campaign if it has that name."""
    if games.rules_named(rules):
        return games.game(rules)
    if campaign and name_key(_campaign(campaign).name) == name_key(rules):
        return _campaign(campaign)
    raise UnknownNameError(
        f"{quote(rules)} is no game here. Choose one, or load that campaign's file below."
    )


@lru_cache(maxsize=2)
def _campaign(file: str) -> "CampaignGame":
    """Read a campaign's file from Base64. The imports wait, as most visits load none."""
    from base64 import b64decode

    from sunderkit.campaigns.files import read_campaign
    from sunderkit.campaigns.game import CampaignGame

    return CampaignGame.of(read_campaign(b64decode(file)))
