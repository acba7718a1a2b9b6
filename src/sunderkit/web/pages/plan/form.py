"""The fields of the page that depend on its game."""

from typing import Any

from sunderkit.odds.stakes import STAKES
from sunderkit.parsing.game import AnyGame
from sunderkit.web.pages.plan.question import Question
from sunderkit.web.pages.rendering import render


def form_context(game: AnyGame, question: Question) -> dict[str, Any]:
    return {"game": game, "question": question, "stakes": STAKES}


def form_part(game: AnyGame, question: Question) -> dict[str, str]:
    """Render the form for a game, with that game's name and its example of a total."""
    html = render("plan_form.html", **form_context(game, question))
    return {"html": html, "rules": game.name, "total": game.examples.total}
