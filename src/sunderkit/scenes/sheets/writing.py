"""Writing a scene's objects as a prep sheet."""

import csv
import io

from sunderkit.scenes.sheets.formulas import defused
from sunderkit.scenes.sheets.headings import COLUMNS, SECRET_NAME
from sunderkit.scenes.state import Scene


def write_sheet(scene: Scene) -> bytes:
    """The scene's objects as a CSV prep sheet, which holds no damage and no history."""
    has_secrets = not all(each.named for each in scene.objects)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*COLUMNS, SECRET_NAME] if has_secrets else COLUMNS)
    for each in scene.objects:
        row = [each.name, each.phrase, "1", "yes" if each.hidden else "no", each.notes]
        if has_secrets:
            row.append("no" if each.named else "yes")
        writer.writerow(map(defused, row))
    # Without the byte-order mark, Excel reads UTF-8 as a Windows encoding.
    return text.getvalue().encode("utf-8-sig")
