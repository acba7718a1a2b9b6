"""`sunder completion`."""

import click
from click.shell_completion import get_completion_class

from sunderkit.cli import options


@click.command("completion", cls=options.Command)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish", "powershell"]))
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
    completion = get_completion_class(shell)
    assert completion is not None
    click.echo(completion(ctx.find_root().command, {}, "sunder", "_SUNDER_COMPLETE").source())
