"""Listening for requests: on loopback, or with a secret on the local network."""

import errno
import ipaddress
import os
import secrets
import socket
import sys

import ifaddr
import uvicorn

from sunderkit.errors import InvalidInputError
from sunderkit.scenes import SceneStore
from sunderkit.web.app import create_app
from sunderkit.web.server.guard import LOOPBACK_HOSTS, Access

_LOOPBACK = "127.0.0.1"
_EVERY_ADDRESS = "0.0.0.0"


class Server(uvicorn.Server):
    """The web server. It binds its port at once, so a busy one is refused before links print."""

    def __init__(self, store: SceneStore, port: int, *, lan: bool) -> None:
        self.addresses = _lan_addresses() if lan else []
        self.access = Access()
        if lan:
            hosts = LOOPBACK_HOSTS | {*self.addresses, *_machine_names()}
            self.access = Access(hosts, secrets.token_urlsafe(16))
        self.app = create_app(store, self.access)
        self._socket = _listen(_EVERY_ADDRESS if lan else _LOOPBACK, port)
        self.port: int = self._socket.getsockname()[1]
        # No access log: the GM's link has the secret in it.
        config = uvicorn.Config(
            self.app,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            lifespan="off",
            timeout_graceful_shutdown=10,
        )
        super().__init__(config)

    def gm_link(self, host: str = _LOOPBACK) -> str:
        key = f"?key={self.access.secret}" if self.access.secret else ""
        return f"http://{host}:{self.port}/{key}"

    def players_link(self, host: str = _LOOPBACK) -> str:
        return f"http://{host}:{self.port}/players"

    def run_until_stopped(self) -> None:
        # Switch threads often. By default each step of a quick request waits 5 ms for a slow one.
        sys.setswitchinterval(0.0005)
        self.run([self._socket])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.app.state.lanes.stop()
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    try:
        _check_free(port)
        listener = socket.create_server((host, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "may not be used"
        raise InvalidInputError(
            f"Port {port} {cause}. If Sunderkit is not running already, choose another with --port."
        ) from error
    # Without TCP_NODELAY each answer waits 40 ms, and asyncio sets it only on its own sockets.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _check_free(port: int) -> None:
    """Raise OSError if the port is in use, on loopback or on every address.

    macOS and Windows let two servers share a port in that way. The GM's browser would then reach
    one, and the phones the other.
    """
    for host in (_LOOPBACK, _EVERY_ADDRESS) if port else ():
        with socket.socket() as trial:
            if os.name == "posix":  # As `create_server` does, or a quick restart is refused.
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((host, port))


def _machine_names() -> set[str]:
    """Return this machine's host names. A router's `mac.lan` may be `mac.local` to a phone."""
    whole = socket.gethostname().lower()
    short = whole.partition(".")[0]
    return {whole, short, f"{short}.local"}


def _lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on a home network first."""
    found = {
        ipaddress.IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    }
    usable = [str(each) for each in sorted(found) if not (each.is_loopback or each.is_link_local)]
    return sorted(
        usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10."))
    )
