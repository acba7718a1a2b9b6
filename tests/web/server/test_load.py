"""A server of its own process, under a few slow requests at once."""

import signal
import socket
import subprocess
import sys
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack

import httpx
import pytest

from sunderkit.scenes import Add, Hit, SetAttacker, SetRemaining

PATIENCE = 90  # Only a server that hangs comes near it.
WALLS = 4
BURSTS = 3
PRESSES = 4


@pytest.fixture
def siege(store):
    store.new("Siege", "epic-path")
    for number in range(1, WALLS + 1):
        store.do(1, Add("natural stone, 500 ft thick", f"Wall {number}"))
        store.do(1, Hit(f"Wall {number}", f"{45 + 5 * number} siege"))
        store.do(1, SetAttacker(f"Crew {number}", "4x +25 sunder", on=f"Wall {number}"))


@pytest.fixture
def served(siege):
    command = [sys.executable, "-m", "sunderkit", "serve", "--port", "0", "--no-browser"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run,
        ThreadPoolExecutor(12) as pool,
    ):
        try:
            url = run.stdout.readline().split()[-1]
            with httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE) as http:
                http.get("/api/scenes").raise_for_status()
                yield run, http, pool
        finally:
            run.kill()


def stop(process):
    """Ctrl+C. Gives what it logged."""
    process.send_signal(signal.SIGINT)
    _, logged = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0
    return logged


def test_slow_loads_and_changes_at_once_are_all_answered(served, store):
    process, http, pool = served
    for _ in range(BURSTS):
        for wall in store.scene(1).objects:  # So that no odds are remembered from the last burst.
            store.do(1, SetRemaining(wall.id, wall.remaining - WALLS))
        loads = [pool.submit(http.get, "/scenes/1") for _ in range(2)]
        changes = []
        for _ in range(PRESSES):
            wait(loads, timeout=0.05)
            changes.append(pool.submit(http.post, "/api/scenes/1/next", json={}))
        assert http.get("/api/odds?rules=alacrity&object=rope&attack=2d10").is_success
        assert {each.result().status_code for each in changes} == {200}
        assert {each.result().status_code for each in loads} <= {200, 503}
    assert http.get("/scenes/1").is_success
    assert store.scene(1).clock.round == 1 + BURSTS * PRESSES
    assert stop(process) == ""


def test_ctrl_c_drops_slow_questions_and_answers_a_stored_change(served, store):
    process, http, pool = served
    walls = (f"natural stone, durability {9000 + number}, 500 ft thick" for number in range(20))
    asked = {"rules": "epic-path", "object": list(walls), "attack": "20x +25 sunder"}
    questions = [pool.submit(http.get, "/api/compare", params=asked) for _ in range(3)]
    wait(questions, return_when=FIRST_COMPLETED)
    before = store.scene(1).revision
    hit = pool.submit(http.post, "/api/scenes/1/hit", json={"name": 1, "attack": "50 siege"})
    while store.scene(1).revision == before and not hit.done():
        wait([hit], timeout=0.02)
    assert stop(process) == ""
    assert [each.result().status_code for each in questions] == [503] * 3
    assert hit.result().json()["objects"][0]["remaining"] == store.scene(1).objects[0].remaining


@pytest.mark.parametrize("vanishes", [True, False], ids=["vanishes", "stalls"])
def test_half_an_upload_logs_nothing_and_does_not_hold_up_ctrl_c(served, store, vanishes):
    process, http, _ = served
    with ExitStack() as clients:
        for path in ("restore", "scenes/1/import?filename=a.csv", "scenes/1/next"):
            head = f"POST /api/{path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900\r\n\r\n"
            client = socket.create_connection(("127.0.0.1", http.base_url.port))
            clients.enter_context(client).sendall(f"{head}object\nrope\n".encode())
            assert http.get("/api/scenes").is_success
            if vanishes:
                client.close()
        assert stop(process) == ""
    assert store.scene(1).revision == 3 * WALLS
