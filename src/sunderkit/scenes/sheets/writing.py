"""Writing a scene's objects as a prep sheet."""

import csv
import io
from functools import cache, partial

from sunderkit import limits
from sunderkit.campaigns import CampaignGame
from sunderkit.model.target import Target
from sunderkit.parsing.stored_figures import phrase_with_figures
from sunderkit.scenes.sheets.formulas import defused
from sunderkit.scenes.sheets.headings import COLUMNS, SECRET_NAME
from sunderkit.scenes.state import Scene


def write_sheet(scene: Scene) -> bytes:
    """Write a scene's objects as a CSV prep sheet, which holds no damage and no history.

    Args:
        scene: The scene, as the store gives it.

    Returns:
        The file's contents, in UTF-8. `ImportSheet` reads them back with the same figures.
    """
    has_secrets = not all(each.named for each in scene.objects)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*COLUMNS, SECRET_NAME] if has_secrets else COLUMNS)
    phrase_for = cache(partial(_phrase_for, scene))
    for each in scene.objects:
        phrase, notes = phrase_for(each.phrase, each.target), each.notes
        if phrase is None:
            had = f"Its phrase no longer gives its figures: {', '.join(each.target.figures)}."
            phrase, notes = each.phrase, f"{had} {notes}".strip()[: limits.NOTES]
        row = [each.name, phrase, "1", "yes" if each.hidden else "no", notes]
        if has_secrets:
            row.append("no" if each.named else "yes")
        writer.writerow(map(defused, row))
    # Without the byte-order mark, Excel reads UTF-8 as a Windows encoding.
    return text.getvalue().encode("utf-8-sig")


def _phrase_for(scene: Scene, phrase: str, stored: Target) -> str | None:
    """A phrase that gives an object's stored figures, or None if there is no such phrase.

    Where it can, it also gives them in a new scene, which has the campaign's latest rulings.
    """
    here = phrase_with_figures(scene.game, phrase, stored)
    if here and scene.campaign and scene.offered_rulings:
        return phrase_with_figures(CampaignGame.of(scene.campaign), here, stored) or here
    return here
