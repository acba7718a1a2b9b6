"""Debian's Firefox and WebKit, which Playwright cannot drive, behind the same three methods."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import httpx


def wait_for(read, seconds=90):
    """Call `read` until it gives something, and return that. It may fail to connect meanwhile."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if found := read():
                return found
        except (OSError, httpx.ConnectError):
            pass
        assert time.monotonic() < deadline, "It never came."
        time.sleep(0.1)


@contextmanager
def _running(command, home):
    """Run a program with a home folder of its own, and end it and its children afterwards."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _key_presses(text):
    keys = text.replace("\n", "\ue007")
    presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
    return {"actions": [{"type": "key", "id": "keyboard", "actions": presses}]}


class Firefox:
    """It is driven by Marionette, its own form of WebDriver: JSON, each after its length."""

    PROGRAMS = ("firefox-esr",)

    def __init__(self, stream):
        self._stream = stream
        self._receive()  # Its greeting.
        self._command("NewSession", {})

    @classmethod
    @contextmanager
    def started(cls, home):
        (home / "user.js").write_text('user_pref("marionette.port", 0);')
        with _running(["firefox-esr", "--headless", "--marionette", "--profile", home], home):
            port = int(wait_for((home / "MarionetteActivePort").read_text))
            with socket.create_connection(("127.0.0.1", port), timeout=90) as connection:
                yield cls(connection.makefile("rwb"))

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1).replace(b":", b""), b""))
        return json.loads(self._stream.read(int(length)))

    def _command(self, name, values):
        message = json.dumps([0, 1, f"WebDriver:{name}", values]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        assert not error, error
        return result.get("value")

    def open(self, url):
        self._command("Navigate", {"url": url})

    def type(self, text):
        self._command("PerformActions", _key_presses(text))

    def evaluate(self, expression):
        return self._command("ExecuteScript", {"script": f"return {expression}", "args": []})


class WebKit:
    """WebKitGTK's MiniBrowser, on a virtual screen."""

    PROGRAMS = ("WebKitWebDriver", "xvfb-run")

    def __init__(self, http):
        self._http = http
        self._session = ""
        self._session = "/" + self._command("", {"capabilities": {}})["sessionId"]

    @classmethod
    @contextmanager
    def started(cls, home):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        with (
            _running(["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"], home),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=90) as http,
        ):
            wait_for(lambda: http.get("/status"))
            yield cls(http)

    def _command(self, path, values):
        response = self._http.post(f"/session{self._session}{path}", json=values)
        assert response.is_success, response.text
        return response.json()["value"]

    def open(self, url):
        self._command("/url", {"url": url})

    def type(self, text):
        self._command("/actions", _key_presses(text))

    def evaluate(self, expression):
        return self._command("/execute/sync", {"script": f"return {expression}", "args": []})
