"""The `sunder` command: read input, call the library, render."""

from importlib import import_module

import click

from sunderkit import __version__
from sunderkit.cli.options import Group

# A command's module is imported when it is run, so that each pays only for what it uses.
_MODULES = {
    "list": "objects",
    "show": "objects",
    "hit": "objects",
    "odds": "odds",
    "compare": "odds",
    "tune": "odds",
    "scene": "scene",
    "campaign": "campaign",
    "rulings": "campaign",
    "backup": "backup",
    "restore": "backup",
    "serve": "serve",
    "completion": "completion",
}


class _Sunder(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            # Click draws its "did you mean" from the commands that are loaded.
            self.commands = {name: click.Command(name) for name in _MODULES}
            return None
        module = import_module(f"{__name__}.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command


@click.group(cls=_Sunder, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sunder")
def main() -> None:
    """Break doors, walls and chests: their figures, what a hit does, and the odds.

    \b
    Examples:
      sunder show -r alacrity "strong wooden door"
      sunder hit  -r alacrity "strong wooden door" "14 slashing"
      sunder odds -r epic-path "sturdy wood door" +15 --within 4
    """
