"""The `scene` group, and the one path by which its commands change a scene."""

import functools
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from random import Random
from typing import Any

import click

from sunderkit.cli import options
from sunderkit.cli.output import is_terminal
from sunderkit.cli.scene.display import say_outcome
from sunderkit.errors import InvalidInputError
from sunderkit.naming import Ref
from sunderkit.scenes import Action, Scene, SceneStore
from sunderkit.scenes.actions.change import ProgressCallback

_PROGRESS_AFTER_SECONDS = 1

# The headings of `sunder scene --help`, and the commands under each, in the order of their use.
_SECTIONS = {
    "For a first night": ("new", "add", "attacker", "hit", "next", "show", "undo"),
    "In play": ("try", "open", "close", "repair", "set", "redo", "log"),
    "Time": ("deadline", "work", "wait"),
    "Objects and attackers": ("edit", "remove", "gather", "dismiss", "adopt"),
    "What the players see": ("table", "hide", "reveal"),
    "Keeping scenes": ("list", "use", "rename", "import", "export", "delete", "restore"),
}


class _SectionedGroup(options.Group):
    """A group whose help lists its commands under headings."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        room = formatter.width - width - 4  # Less the indent and the gap between the columns.
        for heading, names in _SECTIONS.items():
            rows = [(n.ljust(width), self.commands[n].get_short_help_str(room)) for n in names]
            with formatter.section(heading):
                formatter.write_dl(rows)


@click.group("scene", cls=_SectionedGroup)
def scene_command() -> None:
    """Remember objects, attackers and rounds, with undo.

    A NAME may be any unique beginning of a name, in any letter case.

    \b
    Examples:
      sunder scene new Jailbreak -r epic-path
      sunder scene add "cage door" --name "Cell door"
      sunder scene attacker Bron "+28 sunder" --on cell
      sunder scene deadline 4 Guards
      sunder scene hit cell 47 --by bron
      sunder scene undo
    """


def chosen_scene(store: SceneStore, scene: str | None) -> Ref:
    """The scene that --scene names, or else the current one."""
    if scene is not None:
        return scene
    if current := store.current():
        return current.id
    raise InvalidInputError(
        'There is no current scene. Start one with "sunder scene new NAME -r GAME", '
        'or pick one with "sunder scene use NAME".'
    )


def _scene_so_far(ctx: click.Context) -> Scene:
    """The scene that a half-typed command is for, from which to complete its names."""
    store = SceneStore()
    return store.scene(chosen_scene(store, ctx.params.get("scene")))


complete_scene = options.completing_from(lambda _: [each.name for each in SceneStore().scenes()])
complete_name = options.completing_from(lambda ctx: [o.name for o in _scene_so_far(ctx).objects])
complete_attacker = options.completing_from(
    lambda ctx: [a.name for a in _scene_so_far(ctx).attackers]
)
complete_attack = options.attack_completion(lambda ctx: _scene_so_far(ctx).game)

scene_option = click.option(
    "--scene",
    metavar="NAME",
    shell_complete=complete_scene,
    help="Act on this scene, not the current one.",
)
name_argument = click.argument("name", shell_complete=complete_name)


def change_command(name: str) -> Callable[[Callable[..., Action]], click.Command]:
    """Make a command of a function that turns its own arguments into an action."""

    def register(to_action: Callable[..., Action]) -> click.Command:
        @functools.wraps(to_action)
        def run(
            scene: str | None, as_json: bool, explain: bool, rng: Random | None = None, **own: Any
        ) -> None:
            perform(scene, to_action(**own), as_json=as_json, explain=explain, rng=rng)

        return scene_command.command(name)(
            scene_option(options.explain_option(options.json_option(run)))
        )

    return register


def perform(
    scene: str | None, action: Action, *, as_json: bool, explain: bool, rng: Random | None = None
) -> None:
    """Do an action in the chosen scene, and print its outcome."""
    store = SceneStore()
    with _progress_bar() as progress:
        outcome = store.do(chosen_scene(store, scene), action, rng=rng, progress=progress)
    say_outcome(outcome, as_json=as_json, explain=explain)


@contextmanager
def _progress_bar() -> Iterator[ProgressCallback]:
    """A bar on a terminal's standard error, which appears only once the job has proved slow."""
    started = time.monotonic()
    with ExitStack() as stack:

        @functools.cache
        def start_bar() -> ProgressCallback:
            # Rich is slow to import, and few commands run long enough to show a bar.
            from rich.console import Console
            from rich.progress import Progress as Bar

            bar = stack.enter_context(Bar(console=Console(stderr=True), transient=True))
            task = bar.add_task("Working", total=1)
            return lambda done: bar.update(task, completed=done)

        def report(done: float) -> None:
            is_slow = time.monotonic() - started > _PROGRESS_AFTER_SECONDS
            if is_slow and is_terminal(sys.stderr):
                start_bar()(done)

        yield report
