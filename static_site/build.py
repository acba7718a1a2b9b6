"""Puts the site together: the page's own templates and scripts, Pyodide, and the packed Python."""

import json
import shutil
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import FileSystemLoader

from static_site import fetching
from static_site.licences import licences
from static_site.packing import files_in, pack_python
from sunderkit import RULES
from sunderkit.scenes import SceneStore
from sunderkit.web.pages import rendering
from sunderkit.web.pages.guide import GUIDE_FOLDER
from sunderkit.web.pages.question import Question
from sunderkit.web.pages.screen import unsaved_screen
from sunderkit.web.routes import notice

_HERE = Path(__file__).parent
_STATIC = Path(rendering.__file__).parent.with_name("static")
# Pyodide's files, each with its name on the site. Some hosts do not serve .mjs as a script.
_FROM_PYODIDE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
# What must download before the first answer. The progress bar is out of their total size.
_FIRST_NEEDED = ("pyodide.asm.wasm", "stdlib.bin", "app.bin")


def build(out: Path) -> None:
    """Build the site in `out`, replacing any site that was built there before.

    Everything but the pages goes in a folder that is named after a hash of its contents, so that a
    browser's cache can never mix the files of two builds.
    """
    if out.exists() and any(out.iterdir()) and not (out / "offline.js").exists():
        sys.exit(f"{out} holds something other than a built site. Name another folder.")
    for needed in ("npm", "node"):
        fetching.find_program(needed)
    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        assets = site / "assets"
        shutil.copytree(_STATIC, assets / "static")
        shutil.copytree(_HERE / "static", assets / "static" / "site")
        shutil.copytree(
            GUIDE_FOLDER, assets / "static" / "guide", ignore=shutil.ignore_patterns("*.md")
        )
        _add_engine(Path(scratch, "python"), assets / "engine")
        folder = assets.rename(site / _digest(assets)).name
        _add_pages(site, folder)
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(site, out)


def _add_engine(scratch: Path, out: Path) -> None:
    """Write Pyodide, the packed Python, and `about.js`, which describes them to worker.js."""
    out.mkdir()
    pack_python(scratch, out)
    for name, shipped in _FROM_PYODIDE.items():
        shutil.copy(fetching.pyodide() / name, out / shipped)
    lock = json.loads((fetching.pyodide() / "pyodide-lock.json").read_text("utf-8"))
    about = {
        "lock": {"info": lock["info"], "packages": {}},
        "bytes": sum((out / name).stat().st_size for name in _FIRST_NEEDED),
    }
    (out / "about.js").write_text(f"export default {json.dumps(about)};\n", "utf-8")


def _add_pages(site: Path, folder: str) -> None:
    """Write the pages and the service worker. `folder` is the name of the assets' folder."""
    loader = FileSystemLoader([_HERE / "templates", _STATIC.with_name("templates")])
    templates = rendering.TEMPLATES.overlay(loader=loader)
    with TemporaryDirectory() as empty:
        front_page = unsaved_screen(SceneStore(empty), RULES[0])
    context = front_page | {
        "question": Question(),
        "has_server": False,
        "folder": folder,
        "notice": notice.text(),
        "licences": licences(),
    }

    def write(name: str, template: str, **more: object) -> None:
        (site / name).write_text(templates.get_template(template).render(context | more), "utf-8")

    write("index.html", "site.html")
    write("credits.html", "site_notice.html")
    write("manifest.json", "manifest.json")
    # The service worker comes last, because it lists every other file to keep for use offline.
    files = [name.removesuffix("index.html") or "./" for name in files_in(site)]
    write("offline.js", "offline.js", files=files, version=_digest(site))


def _digest(folder: Path) -> str:
    """A short hash of the names and contents of every file in a folder."""
    digest = sha256()
    for name, data in files_in(folder).items():
        digest.update(name.encode() + sha256(data).digest())
    return digest.hexdigest()[:12]
