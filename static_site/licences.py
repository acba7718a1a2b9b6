"""The licences of everything that the site ships, for its credits page."""

import json
import tomllib
from collections.abc import Iterable
from importlib.metadata import files
from pathlib import Path

from static_site import fetching

_NOTICES = Path(__file__).with_name("notices")
_STANDARD_TEXTS = (
    "spdx-license-list@6.10.0"  # Pyodide's package names its licence, but has no text.
)


def licences() -> dict[str, str]:
    """Each licence's text, by its heading."""
    return {
        "Sunderkit": Path(__file__).parent.with_name("LICENSE").read_text("utf-8"),
        f"Pyodide {fetching.PYODIDE}, with hiwire": _of_pyodide(),
        **_inside_pyodide(),
        f"NumPy {fetching.NUMPY}, compiled and trimmed": _of_wheel(fetching.numpy()),
        "msgspec": _of_wheel(fetching.msgspec()),
        **{name: _of_installed(name) for name in fetching.COPIED_PACKAGES},
    }


def _of_pyodide() -> str:
    path = fetching.from_npm(_STANDARD_TEXTS) / "licenses" / "MPL-2.0.json"
    source = f"Its source is at https://github.com/pyodide/pyodide/tree/{fetching.PYODIDE}"
    return f"{source}\n\n{json.loads(path.read_text('utf-8'))['licenseText']}"


def _inside_pyodide() -> dict[str, str]:
    index = tomllib.loads((_NOTICES / "index.toml").read_text("utf-8"))
    return {
        notice["heading"]: (_NOTICES / f"{name}.txt").read_text("utf-8")
        for name, notice in index.items()
    }


def _of_wheel(folder: Path) -> str:
    return _joined_text(folder.glob("*.dist-info/licenses/**/*"))


def _of_installed(name: str) -> str:
    return _joined_text(Path(each.locate()) for each in files(name) or () if "LICENSE" in each.name)


def _joined_text(paths: Iterable[Path]) -> str:
    return "\n\n".join(path.read_text("utf-8") for path in sorted(paths) if path.is_file())
