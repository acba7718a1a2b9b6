"""`sunder serve`."""

import threading
from contextlib import suppress

import click

from sunderkit.cli import options
from sunderkit.cli.output import say, shows_unicode


@click.command("serve", cls=options.Command)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8420, metavar="N", help="Default: 8420."
)
@click.option(
    "--lan", is_flag=True, help="Let phones on this network in. The GM's link gets a secret."
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
def serve_command(port: int, lan: bool, no_browser: bool) -> None:
    """Serve the GM's screen and the players' view.

    \b
    Examples:
      sunder serve
      sunder serve --lan --port 9000
    """
    # `sunder --help` loads this module, and should not wait for the web server's libraries.
    import webbrowser

    from sunderkit.scenes import SceneStore
    from sunderkit.web.server.listening import Server

    store = SceneStore()
    on_table = store.table()
    server = Server(store, port, lan=lan)
    host, *others = server.addresses or ["127.0.0.1"]
    _say_link(
        "GM's screen (keep it to yourself)" if lan else "GM's screen", server.gm_link(host), lan
    )
    _say_link("Players' view", server.players_link(host), lan)
    if on_table:
        say(f"The players see {on_table.name}.")
    else:
        say(
            "The players see nothing until you put a scene on the table, from its page or with "
            '"sunder scene table NAME".'
        )
    if others:
        say(f"If a phone cannot connect, try {' or '.join(others)} in place of {host}.")
    if lan and not server.addresses:
        say("This machine is on no network, so only it can open these links.")
    say("Press Ctrl+C to stop.")
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[server.gm_link()], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run_until_stopped()


def _say_link(label: str, link: str, with_qr_code: bool) -> None:
    import segno  # Slow to import, and `sunder --help` loads this module.

    click.echo(f"{label}: {link}")
    if with_qr_code:
        segno.make_qr(link).terminal(compact=shows_unicode(), border=2)
