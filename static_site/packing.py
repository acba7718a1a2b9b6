"""The site's Python: trimmed, compiled by Pyodide's own interpreter, and packed."""

import gzip
import io
import json
import shutil
import subprocess
from importlib import import_module
from inspect import getfile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from static_site import fetching
from sunderkit.web.pages.guide import GUIDE_FOLDER
from sunderkit.web.pages.rendering import TEMPLATES, game_titles

_HERE = Path(__file__).parent
_NOT_CODE = ("__pycache__", "*.pyi", "*.pxd", "*.c", "*.h", "*.a", "*.typed")
# The files and folders that are left out of each package, because the page never imports them.
_UNUSED = {
    "sunderkit": (
        *("cli", "static", "templates", "app.py", "listening.py", "guard.py", "openapi.py"),
        *("workbooks.py", "ods.py", "xlsx.py"),  # engine.py refuses a workbook, with advice.
    ),
    "starlette": ("testclient.py", "staticfiles.py", "templating.py", "wsgi.py"),
    "numpy": (
        *("tests", "*_tests.*", "testing", "f2py", "random", "polynomial", "include"),
        *("_pyinstaller", "lapack_lite.*", "recfunctions.py", "mrecords.py", "testutils.py"),
    ),
    "stdlib": (
        *("_pyrepl", "pydoc*", "unittest", "doctest.py", "pdb.py", "multiprocessing", "wsgiref"),
        *("xml", "xmlrpc", "dbm", "mailbox.py", "imaplib.py", "smtplib.py", "ftplib.py"),
        *("_pydecimal.py", "_pydatetime.py", "_pyio.py", "pickletools.py", "optparse.py"),
        *("argparse.py", "configparser.py", "plistlib.py", "tarfile.py", "poplib.py", "bdb.py"),
        *("socketserver.py", "trace.py", "pstats.py", "profile.py"),
        *("server.py", "cookiejar.py", "mime", "_header_value_parser.py"),
        *("request.py", "robotparser.py", "handlers.py", "statistics.py"),
    ),
}


def pack_python(scratch: Path, out: Path) -> None:
    """Write `app.bin`, `numpy.bin` and `stdlib.bin` in `out`, working in `scratch`."""
    app, numpy, stdlib = (scratch / name for name in ("app", "numpy", "stdlib"))
    _copy_app(app)
    _copy_numpy(numpy)
    _copy_stdlib(stdlib)
    node = fetching.find_program("node")
    subprocess.run([node, _HERE / "compile.mjs", fetching.pyodide(), scratch], check=True)
    _write_bundle(app, out / "app.bin")
    _write_bundle(numpy, out / "numpy.bin")
    _write_gzipped_zip(stdlib, out / "stdlib.bin")


def _copy_app(folder: Path) -> None:
    """Copy Sunderkit, the packages that it needs, `browser/`, the guide and the templates."""
    for name in ("sunderkit", *fetching.COPIED_PACKAGES.values()):
        # Native extensions cannot run in a browser. MarkupSafe has one, but works without it.
        left_out = shutil.ignore_patterns(*_NOT_CODE, "*.so", "*.pyd", *_UNUSED.get(name, ()))
        file = Path(getfile(import_module(name)))
        if file.stem == "__init__":
            shutil.copytree(file.parent, folder / name, ignore=left_out)
        else:
            shutil.copy(file, folder)
    not_code = shutil.ignore_patterns(*_NOT_CODE)
    shutil.copytree(fetching.msgspec() / "msgspec", folder / "msgspec", ignore=not_code)
    shutil.copytree(_HERE / "browser", folder, ignore=not_code, dirs_exist_ok=True)
    pictures = shutil.ignore_patterns("*.png")  # The page fetches those itself.
    shutil.copytree(
        GUIDE_FOLDER, folder / "sunderkit/web/guide", ignore=pictures, dirs_exist_ok=True
    )
    (folder / "game_titles.json").write_text(json.dumps(game_titles()), "utf-8")
    TEMPLATES.compile_templates(folder / "templates", zip=None, ignore_errors=False)


def _copy_numpy(folder: Path) -> None:
    left_out = shutil.ignore_patterns(*_NOT_CODE, *_UNUSED["numpy"])
    shutil.copytree(fetching.numpy() / "numpy", folder / "numpy", ignore=left_out)


def _copy_stdlib(folder: Path) -> None:
    with TemporaryDirectory() as whole, ZipFile(fetching.pyodide() / "python_stdlib.zip") as zipped:
        zipped.extractall(whole)
        shutil.copytree(whole, folder, ignore=shutil.ignore_patterns(*_UNUSED["stdlib"]))


def files_in(folder: Path) -> dict[str, bytes]:
    """The contents of every file under a folder, by relative path, in sorted order."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _write_gzipped_zip(folder: Path, path: Path) -> None:
    """Pyodide takes its standard library as a zip. The browser is the quicker to inflate it."""
    with ZipFile(zipped := io.BytesIO(), "w") as archive:
        for name, data in files_in(folder).items():
            archive.writestr(ZipInfo(name), data)
    path.write_bytes(gzip.compress(zipped.getvalue(), 6, mtime=0))


def _write_bundle(folder: Path, path: Path) -> None:
    """Pack a folder for worker.js, which unpacks this faster than Pyodide can a zip.

    The format is a line of JSON that lists each file's `[name, size]`, then the files' bytes end to
    end, and all of it gzipped.
    """
    files = files_in(folder)
    sizes = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    path.write_bytes(gzip.compress(b"".join([sizes, b"\n", *files.values()]), 6, mtime=0))
