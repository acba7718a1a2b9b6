"""Huge files that are no export are refused early, and a large export still restores."""

import json
import subprocess
import sys

import pytest

from sunderkit.scenes.storage.intake import read_export

START = b'{"format":"sunderkit-scene","version":3,"history":['
UNDER_A_CAP = """
import resource, sys
from pathlib import Path
from sunderkit import SunderError
from sunderkit.scenes.storage.intake import read_export
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
try:
    read_export(Path(sys.argv[1]))
except SunderError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="It needs sparse files and a memory cap.")
@pytest.mark.parametrize(
    ("start", "filler", "why"),
    [
        (b"", b"\0", "not a Sunderkit scene"),
        (b'{"rows":[', b"1,", "not a Sunderkit scene"),
        (b'{"format":"other","rows":[', b"1,", "not a Sunderkit scene"),
        (START, b"\0", "not whole JSON"),
        (START, b"1,", "too large for the memory"),
    ],
)
def test_three_gigabytes_are_refused_under_a_cap_of_one(tmp_path, start, filler, why):
    path = tmp_path / "huge.json"
    with path.open("wb") as file:
        file.write(start + filler * 2**21)
        file.truncate(3 * 10**9)
    command = [sys.executable, "-c", UNDER_A_CAP, str(path)]
    assert why in subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("order", [list, sorted, reversed])
def test_a_large_export_restores_however_it_was_saved(store, jailbreak, tmp_path, encoding, order):
    scene = json.loads(store.export(jailbreak)) | {"name": "Évasion"}
    text = json.dumps({key: scene[key] for key in order(scene)}, ensure_ascii=False)
    path = tmp_path / "saved.json"
    path.write_bytes((text[:-1] + "\r\n\t " * 600_000 + "}").encode(encoding))
    restored = store.restore(read_export(path))
    assert (restored.name, restored.objects) == ("Évasion", store.scene(jailbreak).objects)
