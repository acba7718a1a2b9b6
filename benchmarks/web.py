"""The server on loopback, with 50 objects and 20 players watching."""

import os
import queue
import re
import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import httpx

from benchmarks.measure import SUNDER, duration, report
from sunderkit import RULES
from sunderkit.scenes import Add, Deadline, SceneStore, SetAttacker

PLAYERS = 20
HITS = 30
TYPED = ["old marble statue", "rotten wooden wall", "stone door"]
PAUSE, AFTER_NEWS = 0.4, 0.1  # Seconds that players.js waits before it asks again.


def prepare(folder):
    """Store the scene that is measured, and put it on the players' table."""
    store = SceneStore(folder)
    store.set_table(store.new("Siege", "epic-path").id)
    store.do("Siege", Add("brick wall, 20 ft thick", "Wall", count=50))
    store.do("Siege", Deadline(40))
    for number in range(1, 6):
        store.do("Siege", SetAttacker(f"Crew {number}", f"+{30 + number} siege", f"Wall {number}"))


def watch(url, arrivals):
    """Poll as the players' page does, and put the time at which each new hit is seen in `arrivals`.

    The board also changes when a hit's flash ends, so only a new count of hits is an arrival.
    """
    tag, hits = "", None
    with httpx.Client(base_url=url, trust_env=False) as client, suppress(httpx.TransportError):
        client.get("players")
        while True:
            asked = time.perf_counter()
            answer = client.get("players/board", headers={"If-None-Match": tag})
            tag, latest = answer.headers["etag"], re.findall(r'data-hits="(\d+)"', answer.text)
            if latest and latest != hits:
                hits = latest
                arrivals.put(time.perf_counter())
            if answer.status_code == 304:
                time.sleep(max(0, asked + PAUSE - time.perf_counter()))
            else:
                time.sleep(AFTER_NEWS)


def timed(request, *arguments, **options):
    """The seconds that one request takes. It must succeed."""
    start = time.perf_counter()
    request(*arguments, **options).raise_for_status()
    return time.perf_counter() - start


def measure_search(url):
    """Report the slowest keystroke in the top box, in the scene and in each game with no scene.

    Each is a median of three, to discount a stray pause.
    """
    keystrokes = [text[:end] for text in TYPED for end in range(1, len(text) + 1)]
    with httpx.Client(base_url=url, trust_env=False) as client:

        def keystroke(place, typed):
            asked = place | {"box": "top", "typed": typed}
            return statistics.median(timed(client.get, "parts/find", params=asked) for _ in "123")

        static_file = statistics.median(timed(client.get, "static/icon.svg") for _ in range(HITS))
        places = [{"scene": 1}, *({"rules": rules} for rules in RULES)]
        slowest = max(keystroke(place, typed) for place in places for typed in keystrokes)
    yardstick = f"a static file {duration(static_file)}"
    report(
        "Search, the slowest keystroke", duration(slowest), yardstick, "", "50 ms", slowest < 0.05
    )


def measure(url, pid):
    """Report the search, a hit with every player watching, and the server's memory."""
    measure_search(url)
    arrivals = queue.Queue()
    for _ in range(PLAYERS):
        threading.Thread(target=watch, args=(url, arrivals), daemon=True).start()
    for _ in range(PLAYERS):
        arrivals.get(timeout=30)
    static_files, hits, boards, delays = [], [], [], []
    with httpx.Client(base_url=url, trust_env=False) as client:
        client.get("scenes/1")
        for _ in range(HITS):
            static_files.append(timed(client.get, "static/icon.svg"))
            start = time.perf_counter()
            hit = {"name": "Wall 1", "text": "45", "by": "Crew 1"}
            hits.append(timed(client.post, "api/scenes/1/turn", json=hit))
            boards.append(timed(client.get, "parts/board?scene=1"))
            delays.append(max(arrivals.get(timeout=30) for _ in range(PLAYERS)) - start)

    static_file, hit, board = map(statistics.median, (static_files, hits, boards))
    yardstick = f"a static file {duration(static_file)}"
    most = max(10 * static_file, 0.05)
    report(
        "A hit's response",
        duration(hit),
        yardstick,
        f"{hit / static_file:.1f}× as long",
        "10× or 50 ms",
        hit <= most,
    )
    report("The GM's 50 cards, redrawn", duration(board), yardstick, "", "1 s", board < 1)
    report(
        "The last player sees it, at worst", duration(max(delays)), "", "", "1 s", max(delays) < 1
    )
    megabytes = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    report("The server's peak memory", f"{megabytes:.0f} MB", "", "", "200 MB", megabytes < 200)


def run():
    with tempfile.TemporaryDirectory() as folder:
        prepare(folder)
        command = [SUNDER, "serve", "--port", "0", "--no-browser"]
        environment = os.environ | {"SUNDER_HOME": folder}
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                measure(server.stdout.readline().split()[-1], server.pid)
            finally:
                server.terminate()
