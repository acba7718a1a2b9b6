"""What a box of text fetches as it is typed in: matches, figures, and what its pickers show."""

from contextlib import suppress

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

import sunderkit
from sunderkit import AmbiguousNameError, SunderError, Target, UnknownNameError
from sunderkit.model.game import AnyGame
from sunderkit.text import checked
from sunderkit.web.dependencies import html

router = APIRouter(tags=["Pages"], default_response_class=HTMLResponse)

_MOST_LEADING_WORDS = 5


@router.get("/parts/find")
def find(rules: str, typed: str = "", phrase: str = "") -> HTMLResponse:
    """Matches for what was `typed`, and the figures of the whole `phrase` with its pickers."""
    game = sunderkit.game(rules)
    matches: dict[str, Target] = {}
    target, error = None, ""
    try:
        matches = _completions(game, typed)
        target = game.target(phrase) if typed.strip() else None
    except SunderError as refusal:
        # A name that is only half typed is no mistake.
        is_about_the_name = isinstance(refusal, AmbiguousNameError | UnknownNameError)
        is_unfinished = matches and (is_about_the_name or phrase == typed.strip())
        error = "" if is_unfinished else str(refusal)
    others = {
        text: each for text, each in matches.items() if not target or each.name != target.name
    }
    return html("found.html", matches=others, target=target, error=error)


def _completions(game: AnyGame, typed: str) -> dict[str, Target]:
    """Phrases that finish the name being typed, keeping the words before it and clauses after."""
    name, comma, clauses = checked(typed, "object").partition(",")
    words = name.split()
    for start in range(min(len(words), _MOST_LEADING_WORDS) or 1):
        found = {}
        for row in game.table.search(" ".join(words[start:])):
            phrase = " ".join([*words[:start], row.name]) + comma + clauses
            with suppress(SunderError):
                found[phrase] = game.target(phrase)
        if found := {text: each for text, each in found.items() if not each.custom}:
            return found
    return {}
