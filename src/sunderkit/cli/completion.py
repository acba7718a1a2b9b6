"""`sunder completion`."""

import click

from sunderkit.cli import options
from sunderkit.cli.shells import SHELLS


@click.command("completion", cls=options.Command)
@click.argument("shell", type=click.Choice(list(SHELLS)))
@click.pass_context
def completion_command(ctx: click.Context, shell: str) -> None:
    """Print the script that gives a shell tab completion.

    \b
    Put one of these in the shell's start-up file:
      eval "$(sunder completion bash)"
      eval "$(sunder completion zsh)"
      sunder completion fish | source
      sunder completion powershell | Out-String | Invoke-Expression
    """
    completion = SHELLS[shell](ctx.find_root().command, {}, "sunder", options.COMPLETE_VARIABLE)
    click.echo(completion.source())
