"""Tab completion that inserts a name as one word, which the shell will not run or expand.

Click's own scripts insert bare text in bash and PowerShell, and cut it at a comma in fish.
"""

import os
import re
from typing import Any, NamedTuple

from click.shell_completion import (
    BashComplete,
    CompletionItem,
    FishComplete,
    PowerShellComplete,
    ShellComplete,
    ZshComplete,
    add_completion_class,
)

_BASH_SOURCE = """\
%(complete_func)s() {
    local reply
    COMPREPLY=()
    while IFS= read -r reply; do
        case $reply in
            plain,*) COMPREPLY+=("${reply#plain,}") ;;
            file,*) compopt -o default ;;
            dir,*) compopt -o dirnames ;;
        esac
    done < <(env SUNDER_LINE="${COMP_LINE:0:COMP_POINT}" SUNDER_REPLACED="$2" \\
        %(complete_var)s=readline_complete "$1")
}

complete -o nosort -F %(complete_func)s %(prog_name)s
"""

# One piece of a bash command line. shlex will not do, since it
# does not tell which quote is open, and keeps the backslash of "\$".
_BASH_PIECE = re.compile(
    r"""(?P<gap>[ \t\n]+)
    | '(?P<single>[^']*)(?P<single_end>')?
    | "(?P<double>(?:[^"\\]|\\.?)*)(?P<double_end>")?
    | \\?(?P<bare>.?)""",
    re.VERBOSE | re.DOTALL,
)


class _CommandLine(NamedTuple):
    before: list[str]
    word: str  # The last word, as far as it has been typed.
    open_quote: str


def _read_bash(line: str) -> _CommandLine:
    """Split a half-typed bash command line into words, and note any quote that is open."""
    words, open_quote = [""], ""
    for piece in _BASH_PIECE.finditer(line):
        if piece["gap"]:
            words.append("")
        elif piece["single"] is not None:
            words[-1] += piece["single"]
            open_quote = "" if piece["single_end"] else "'"
        elif piece["double"] is not None:
            words[-1] += re.sub(r'\\([$`"\\]|\Z)', r"\1", piece["double"])
            open_quote = "" if piece["double_end"] else '"'
        else:
            words[-1] += piece["bare"]
    return _CommandLine(words[:-1], words[-1], open_quote)


def _for_bash(text: str, open_quote: str) -> str:
    """Escape text to be inserted after `open_quote`, which readline closes by itself."""
    if not open_quote:
        return re.sub(r"[^\w,./+\-\x80-\U0010ffff]", r"\\\g<0>", text)
    if open_quote == "'":
        text = text.replace("'", r"'\''")
    else:
        # Only outside double quotes does a backslash stop history expansion and then vanish.
        text = re.sub(r'[$`"\\]', r"\\\g<0>", text).replace("!", r'"\!"')
    # Readline takes a quote at either end for the opening or the closing one.
    if text.startswith(open_quote):
        text = open_quote + text
    return text + open_quote if text.endswith(open_quote) else text


class _Bash(BashComplete):
    """Completion for bash.

    Readline replaces only the end of a word: what follows an open quote, a colon or an "=".
    """

    name = "readline"  # "bash" stays click's, as scripts that were saved from it still call it.
    source_template = _BASH_SOURCE

    def complete(self) -> str:
        line, replaced = os.environ["SUNDER_LINE"], os.environ["SUNDER_REPLACED"]
        before, word, _ = _read_bash(line)
        _, kept, open_quote = _read_bash(line.removesuffix(replaced))
        items = self.get_completions(before[1:], word)
        if not items and kept and open_quote == "'":
            # The quote in "Warden's" was meant as an apostrophe.
            word = f"{kept}'{replaced}"
            items = self.get_completions(before[1:], word)
        # Of "--scene=Jail", click completes only the value.
        option = found[0] if (found := re.match("-[^=]*=", word)) else ""
        names = [option + item.value for item in items if item.type == "plain"]
        if len({name[: len(word)] for name in names}) > 1:
            # Readline would cut the word back to where their letter case agrees.
            names = [word + name[len(word) :] for name in names]
        replies = [f"plain,{_for_bash(name[len(kept) :], open_quote)}" for name in names]
        return "\n".join(replies or map(self.format_completion, items))


class _Fish(FishComplete):
    source_template = FishComplete.source_template.replace(
        'string split "," ', 'string split --max 1 "," '
    )


class _PowerShell(PowerShellComplete):
    def format_completion(self, item: CompletionItem[Any]) -> str:
        if item.type == "plain" and not re.fullmatch(r"-*[A-Za-z][\w-]*", item.value):
            # PowerShell takes the curly single quotes for quotes as well.
            doubled = re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", item.value)
            item = CompletionItem(f"'{doubled}'", help=item.help)
        return super().format_completion(item)


SHELLS: dict[str, type[ShellComplete]] = {
    "bash": _Bash,
    "zsh": ZshComplete,
    "fish": _Fish,
    "powershell": _PowerShell,
}


def register() -> None:
    for shell in SHELLS.values():
        add_completion_class(shell)
