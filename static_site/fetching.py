"""Downloads the third-party software that the site ships, once, into `build/fetched`."""

import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

PYODIDE = "314.0.8"
NUMPY = "2.6.0"
BROWSER_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
# Pure-Python packages, each with the module that it installs. They are not downloaded but copied
# from this environment, which constraints.txt pins.
COPIED_PACKAGES = {
    "Jinja2": "jinja2",
    "MarkupSafe": "markupsafe",
    "beautifulsoup4": "bs4",
    "markdown-it-py": "markdown_it",
    "mdurl": "mdurl",
    "soupsieve": "soupsieve",
    "starlette": "starlette",
    "tomli_w": "tomli_w",
    "typing_extensions": "typing_extensions",
}

_FETCHED = Path(__file__).parent.with_name("build") / "fetched"


def find_program(name: str) -> str:
    """The path of `node` or `npm`. Exits with advice if it is not installed."""
    if path := shutil.which(name):
        return path
    sys.exit(f"Building the site needs {name}. Install Node.js 18 or later, which comes with npm.")


def _download_once(name: str, command: list[str]) -> Path:
    """The folder of an unpacked download. `command` fetches its archive if it is not there yet.

    The folder appears only once it is complete, so an interrupted download is never reused.
    """
    if not (folder := _FETCHED / name).exists():
        _FETCHED.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=_FETCHED) as scratch:
            if subprocess.run(command, cwd=scratch, stdout=subprocess.DEVNULL).returncode:
                sys.exit(f"Could not download {name}.")
            (archive,) = Path(scratch).iterdir()
            with (ZipFile if archive.suffix == ".whl" else tarfile.open)(archive) as opened:
                opened.extractall(Path(scratch, "whole"))
            Path(scratch, "whole").rename(folder)
    return folder


def from_npm(package: str) -> Path:
    return (
        _download_once(package, [find_program("npm"), "pack", "--loglevel=error", package])
        / "package"
    )


def pyodide() -> Path:
    """The folder of Pyodide's npm package."""
    return from_npm(f"pyodide@{PYODIDE}")


def _wheel(name: str, release: str) -> Path:
    """The folder of a package's wheel for the browser, unpacked."""
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    return _download_once(f"{name}-{release}", [*download, *BROWSER_PLATFORM, f"{name}=={release}"])


def numpy() -> Path:
    return _wheel("numpy", NUMPY)


def msgspec() -> Path:
    return _wheel("msgspec", version("msgspec"))
