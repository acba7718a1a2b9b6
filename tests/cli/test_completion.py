"""Tab completion, typed into a real interactive bash."""

import os
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sunderkit.scenes import Add

pty = pytest.importorskip("pty")

AWKWARD = [
    "Warden's strongbox",
    'Gate "Old Tom"',
    "Box $(touch ran) `touch ran`; touch ran & !! > ran",
    "Bars \\ * [a] {b,c} ~ #1 $HOME\\",
    "Ice: north, a=b @home!",
    "Œil de bœuf 門",
]
NAMES = [*AWKWARD, "'Tis a door'", "Cell door", "Cell Desk", "Cellar's hatch"]


class Bash:
    def __init__(self, folder):
        self.folder = folder
        self._terminal, theirs = pty.openpty()
        settings = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "TERM": "dumb",
            "LC_ALL": "C.UTF-8",
            "INPUTRC": os.devnull,
            "HISTFILE": os.devnull,
        }
        self._process = subprocess.Popen(
            ["bash", "--norc", "--noprofile", "-i"],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            cwd=folder,
            env=os.environ | settings,
            start_new_session=True,
        )
        os.close(theirs)
        # Tab calls the real command; Enter calls this function, which notes its arguments.
        self._enter(
            """PS1='<ready''>'; eval "$(sunder completion bash)"; """
            """sunder() { printf '%s\\n' "$@" > arguments; }"""
        )

    def _enter(self, keys):
        os.write(self._terminal, f"{keys}\n".encode())
        shown = b""
        while not shown.endswith(b"<ready>"):
            assert select.select([self._terminal], [], [], 30)[0], shown
            shown += os.read(self._terminal, 4096)

    def arguments(self, keys):
        """What the command is given after these keys and Enter."""
        noted = self.folder / "arguments"
        noted.unlink(missing_ok=True)
        self._enter(f"sunder {keys}")
        return noted.read_text("utf-8").splitlines()

    def close(self):
        self._process.kill()
        self._process.wait()
        os.close(self._terminal)


@pytest.fixture
def bash(store, tmp_path):
    if not shutil.which("bash") or subprocess.call(["bash", "-c", "((BASH_VERSINFO > 4))"]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("bash 5 is not on PATH")
    store.use(store.new("Night's work", "alacrity").id)
    for name in NAMES:
        store.do(1, Add("strong wooden door", name))
    shell = Bash(tmp_path)
    yield shell
    shell.close()
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("opening", ["", '"', "'", "\\"])
def test_a_name_arrives_as_one_word_and_is_never_run(bash, sunder, opening):
    for name in AWKWARD:
        arguments = bash.arguments(f"scene hit {opening}{name[:2].lower()}\t14")
        assert arguments == ["scene", "hit", name, "14"]
        assert sunder(arguments).startswith(name[:10])


def test_a_name_is_finished_from_wherever_the_typing_stopped(bash):
    for typed, name in {
        "Warden\\'s\\ st\t": "Warden's strongbox",
        "\"Warden's st\t": "Warden's strongbox",
        "'Warden'\\''s st\t": "Warden's strongbox",
        "Warden's st\t": "Warden's strongbox",
        "Warden\\\t": "Warden's strongbox",
        '"Ward"\x02\t\x05': "Warden's strongbox",  # With the cursor inside the quotes.
        '"Box \\$(t\t': AWKWARD[2],
        "Ice:\t": AWKWARD[4],
        "\\'T\t": "'Tis a door'",
        "''\\''T\t": "'Tis a door'",
        "cell\\ d\to\t": "Cell door",
        "'ce\ta\t": "Cellar's hatch",
    }.items():
        assert bash.arguments(f"scene hide {typed}") == ["scene", "hide", name], typed


def test_catalogues_commands_options_and_files(bash, tmp_path):
    (tmp_path / "prep sheet.csv").touch()
    for typed, expected in {
        "sh\t-r ala\tstrong\\ w\t": ["show", "-r", "alacrity", "strong wooden door"],
        "scene show --sce\tni\t": ["scene", "show", "--scene", "Night's work"],
        "scene show --scene=ni\t": ["scene", "show", "--scene=Night's work"],
        "scene hit 'Cell door' --also wa\t": ["scene", "hit", "Cell door", "--also", NAMES[0]],
        "scene import pre\t": ["scene", "import", "prep sheet.csv"],
        "scene hide nothing\t": ["scene", "hide", "nothing"],
    }.items():
        assert bash.arguments(typed) == expected


def test_powershell_is_given_a_quoted_name(sunder, store):
    store.use(store.new("Night", "alacrity").id)
    store.do(1, Add("strong wooden door", "Warden's $(box)"))
    asked = {"COMP_WORDS": "sunder scene hit wa", "COMP_CWORD": "3"}
    reply = sunder("", env=asked | {"_SUNDER_COMPLETE": "powershell_complete"})
    assert reply.splitlines()[1] == "'Warden''s $(box)'"


def test_fish_keeps_a_names_commas(sunder):
    assert 'string split --max 1 ","' in sunder("completion fish")
