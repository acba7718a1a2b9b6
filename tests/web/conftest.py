import os
import shutil
import threading
from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import sync_playwright

from sunderkit.web.server import listening


class Running:
    """A real server on loopback, in a thread of this process."""

    def __init__(self, store, port, lan):
        self.server = listening.Server(store, port, lan=lan)
        self.url = f"http://127.0.0.1:{self.server.port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30)
        self._thread = threading.Thread(target=self.server.run_until_stopped)
        self._thread.start()

    def stop(self):
        self.http.close()
        self.server.should_exit = True
        self._thread.join()


@pytest.fixture
def serve(store, monkeypatch):
    listen = listening._listen
    monkeypatch.setattr(listening, "_listen", lambda _, port: listen("127.0.0.1", port))
    with ExitStack() as stack:

        def start(port=0, lan=False):
            running = Running(store, port, lan)
            stack.callback(running.stop)
            return running

        yield start


@pytest.fixture
def http(jailbreak, store, serve):
    """A client of a server that has the jailbreak, as scene 1, on the table."""
    store.set_table(jailbreak)
    return serve().http


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        # Under this name, loopback is no secure context, just like an address on a network.
        name = "--host-resolver-rules=MAP table.test 127.0.0.1"
        yield playwright.chromium.launch(executable_path=path, args=[name, "--no-proxy-server"])


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own. A script, policy or server error fails the test."""
    faults, contexts = [], []

    def open_page(url, width=1280, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", faults.append)
        page.on("response", lambda answer: answer.status == 500 and faults.append(answer.url))
        page.on(
            "console", lambda said: "Content Security" in said.text and faults.append(said.text)
        )
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
