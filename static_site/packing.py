"""The site's Python: trimmed, compiled by Pyodide's own interpreter, and packed."""

import gzip
import json
import shutil
import subprocess
from importlib import import_module
from inspect import getfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from static_site import fetching
from sunderkit.web.pages.rendering import TEMPLATES

_HERE = Path(__file__).parent
_NOT_CODE = ("__pycache__", "*.pyi", "*.pxd", "*.c", "*.h", "*.a", "*.typed")
# Nothing that the page asks imports these.
_UNUSED = {
    "sunderkit": ("cli", "scenes", "static", "templates", "routes", "server"),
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
        *("email", "http", "request.py", "robotparser.py", "handlers.py", "statistics.py"),
    ),
}


def pack_python(scratch: Path, out: Path) -> None:
    app, numpy, stdlib = (scratch / name for name in ("app", "numpy", "stdlib"))
    for name in ("sunderkit", *fetching.INSTALLED.values()):
        # MarkupSafe has no wheel for the browser, and works without its speed-ups.
        left_out = shutil.ignore_patterns(*_NOT_CODE, "*.so", "*.pyd", *_UNUSED.get(name, ()))
        file = Path(getfile(import_module(name)))
        if file.stem == "__init__":
            shutil.copytree(file.parent, app / name, ignore=left_out)
        else:
            shutil.copy(file, app)
    shutil.copy(_HERE / "engine.py", app)
    TEMPLATES.compile_templates(
        app / "templates",
        filter_func=lambda name: name.startswith(("controls", "found", "plan_")),
        zip=None,
        ignore_errors=False,
    )
    left_out = shutil.ignore_patterns(*_NOT_CODE, *_UNUSED["numpy"])
    shutil.copytree(fetching.numpy() / "numpy", numpy / "numpy", ignore=left_out)
    with ZipFile(fetching.pyodide() / "python_stdlib.zip") as whole:
        whole.extractall(scratch / "whole")
    shutil.copytree(scratch / "whole", stdlib, ignore=shutil.ignore_patterns(*_UNUSED["stdlib"]))
    shutil.rmtree(scratch / "whole")

    node = fetching.program("node")
    subprocess.run([node, _HERE / "compile.mjs", fetching.pyodide(), scratch], check=True)
    _bundle(app, out / "app.bin")
    _bundle(numpy, out / "numpy.bin")
    with ZipFile(out / "python_stdlib.zip", "w") as archive:
        for name, data in files_in(stdlib).items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, compresslevel=9)


def files_in(folder: Path) -> dict[str, bytes]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _bundle(folder: Path, path: Path) -> None:
    """A line of sizes, then the files. A browser unpacks this faster than its Python can a zip."""
    files = files_in(folder)
    sizes = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    path.write_bytes(gzip.compress(b"".join([sizes, b"\n", *files.values()]), 6, mtime=0))
