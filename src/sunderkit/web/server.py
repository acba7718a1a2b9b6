"""Listening for requests: on loopback, or with a secret on the local network."""

import errno
import ipaddress
import secrets
import socket
import sys
from types import FrameType

import ifaddr
import uvicorn

from sunderkit.errors import InvalidInputError
from sunderkit.scenes import SceneStore
from sunderkit.web.app import create_app
from sunderkit.web.guard import LOOPBACK_HOSTS, Access


class Server(uvicorn.Server):
    """It takes its port when it is made, so that a busy one is refused before anything is said."""

    def __init__(self, store: SceneStore, port: int, *, lan: bool) -> None:
        self.addresses = _lan_addresses() if lan else []
        self.access = Access()
        if lan:
            machine = socket.gethostname().lower()
            hosts = LOOPBACK_HOSTS | {*self.addresses, machine, f"{machine}.local"}
            self.access = Access(hosts, secrets.token_urlsafe(16))
        self.app = create_app(store, self.access)
        self._socket = _listen("0.0.0.0" if lan else "127.0.0.1", port)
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

    def gm_link(self, host: str = "127.0.0.1") -> str:
        key = f"?key={self.access.secret}" if self.access.secret else ""
        return f"http://{host}:{self.port}/{key}"

    def players_link(self, host: str = "127.0.0.1") -> str:
        return f"http://{host}:{self.port}/players"

    def run_until_stopped(self) -> None:
        # A slow calculation must hand over often, or each step of a quick request waits 5 ms.
        sys.setswitchinterval(0.0005)
        self.run([self._socket])

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.app.state.table.is_closing = True  # The players' streams would never end otherwise.
        super().handle_exit(sig, frame)


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "may not be used"
        raise InvalidInputError(
            f"Port {port} {cause}. If Sunderkit is not running already, choose another with --port."
        ) from error
    # asyncio sets this only on sockets that it made itself; without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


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
