"""Random presses on two devices over a bad line: each counts once, in order, as it was shown.

No press that waited shows the players what the other device has since kept from them.
"""

import os
import re
import sqlite3
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from functools import cache
from random import Random

import httpx
import pytest
from playwright.sync_api import Error

from sunderkit.database.file import FILE_NAME
from sunderkit.scenes import Add, SetAttacker
from sunderkit.scenes.storage.history import read_entry
from sunderkit.web.table import PlayersTable
from tests.web.playing import all_sent, card, listed, more, press, strike, tick

SEEDS = os.environ.get("PLAY_SEEDS", "1").split()
MOVES = {"total": 26, "roll": 14, "tick": 10, "undo": 10, "next": 10, "reload": 5, "restart": 2}
MOVES |= {"show": 5, "reveal": 5, "overtaken show": 2, "overtaken reveal": 2}
SIGHT_PRESSES = ("Show to", "Stop showing", "Secret")
FATES = {"fine": 14, "lost": 1, "unanswered": 3, "slow": 3, "late": 1, 401: 1, 503: 1}
CREWS = {"Gate": ("Bron", "Mira", "Tak"), "Hatch": ("Una", "Vex")}
DOUBLE_TAP_MS = 400


class BadLine:
    """Decides the fate of each change that a page sends, from a shuffled deck of them."""

    def __init__(self, rng):
        self.rng, self.deck, self.slow, self.late = rng, [], [], []

    def carry(self, route):
        self.deck = self.deck or shuffled(FATES, self.rng)
        fate = self.deck.pop()
        if fate == "fine":
            route.continue_()
        elif fate == "slow":
            self.slow.append(route)
        elif isinstance(fate, int):
            route.fulfill(status=fate, json={"detail": "Not now."})
        else:
            if fate == "unanswered":
                with suppress(Error):  # The server may be down.
                    route.fetch()
            elif fate == "late":  # The page gives up on it, and it arrives after all.
                self.late.append(route.request)
            route.abort()

    def catch_up(self):
        while self.slow:
            with suppress(Error):  # Its page may have been reloaded.
                self.slow.pop().continue_()

    def mend(self):
        self.deck = ["fine"] * 1000
        self.catch_up()

    def deliver_late(self):
        for late in self.late:
            if late.method != "POST":
                continue
            sent = {"headers": late.headers, "content": late.post_data, "trust_env": False}
            assert httpx.post(late.url, **sent).status_code < 500


class Players:
    """Notes what the players are sent after each change, and which press caused it."""

    def __init__(self, store, monkeypatch):
        self.store, self.lock = store, threading.Lock()
        self.pressed_at, self.turns = {}, []
        for name in ("do", "undo", "set_table"):
            monkeypatch.setattr(store, name, self.watching(getattr(store, name)))

    def listen_to(self, page):
        page.expose_function("notePress", self.pressed_at.__setitem__)
        page.add_init_script(
            'addEventListener("press-queued", ({ detail }) =>'
            " notePress(detail.key, Date.now() / 1000))"
        )
        page.reload()

    def sight(self):
        view = PlayersTable(self.store).look().view
        is_revealed = not self.store.scene(1).object("Secret").hidden
        is_shown = view.round is not None
        assert ("Secret" in [each.name for each in view.objects]) == (is_shown and is_revealed)
        return {"scene": is_shown, "secret": is_revealed}

    def watching(self, change):
        def watched(*args, request, device, **options):
            with self.lock:
                before, at = self.sight(), time.time()
                outcome = change(*args, request=request, device=device, **options)
                for what, is_seen in self.sight().items():
                    if is_seen != before[what]:
                        self.turns.append((what, is_seen, device, request, at))
                return outcome

        return watched

    def leaks(self):
        """What was shown by a press older than the other device's decision to withhold it."""
        return [
            what
            for place, (what, is_seen, device, key, _) in enumerate(self.turns)
            for other, was_seen, by, _, at in self.turns[:place]
            if is_seen and not was_seen and other == what and by != device
            if at > self.pressed_at[key]
        ]


class Device:
    """A GM's page with an object of its own, and a note of all that was pressed on it."""

    def __init__(self, page, thing):
        self.page, self.thing = page, thing
        self.pressed, self.is_ticked, self.last_button = [], False, None

    def tap(self, name):
        if name == self.last_button and name != "Undo":
            self.page.wait_for_timeout(DOUBLE_TAP_MS)
        self.last_button = name
        press(self.page, name)

    def swung(self, by, total):
        self.pressed.append((by, total, self.is_ticked))
        self.is_ticked = False

    def total(self, rng):
        total = rng.choice((11, 12, 13, 14))
        form = card(self.page, self.thing).locator(".strike")
        # Read in the very moment of the press, since the other device may change it at any time.
        form.evaluate(
            """form => form.addEventListener("submit", () => {
                window.shownBy = form.elements.by.selectedOptions[0].text;
            }, { once: true })"""
        )
        strike(self.page, self.thing, str(total))
        self.last_button = None
        self.swung(self.page.evaluate("shownBy"), total)

    def roll(self, rng):
        by = rng.choice(CREWS[self.thing])
        self.tap(f"Roll {by}")
        self.swung(by, "rolled")

    def tick(self, _):
        tick(self.page, self.thing, "Sunder weapon it has")
        self.is_ticked = True

    def undo(self, _):
        self.tap("Undo")
        self.pressed.append("Undo")

    def next(self, _):
        self.tap("Next round")
        self.pressed.append("Next round")

    def show(self, _):
        self.page.wait_for_timeout(DOUBLE_TAP_MS)
        self.page.locator("#table button").click()
        self.last_button = None

    def reveal(self, _):
        more(self.page, "Secret").get_by_role("button", name=re.compile("^(Reveal|Hide) ")).click()
        self.page.keyboard.press("Escape")
        self.last_button = None

    def reload(self, _):
        self.page.reload()
        self.is_ticked, self.last_button = False, None


def overtake(device, other, move, line, players):
    """The device presses to show something with no connection. The other shows and withdraws it."""

    def settle():
        for each in (device, other):
            all_sent(each.page)
            each.reload(None)

    line.mend()
    settle()
    if players.sight()["scene" if move == "show" else "secret"]:
        getattr(other, move)(None)
        settle()
    device.page.route("**/api/**", cut := lambda route: route.abort())
    getattr(device, move)(None)
    for _ in range(2):
        getattr(other, move)(None)
        all_sent(other.page)
        other.reload(None)
    device.page.unroute("**/api/**", cut)
    line.deck = []


def shuffled(counts, rng):
    return rng.sample(list(Counter(counts).elements()), sum(counts.values()))


def as_press(entry):
    if entry.kind == "undo" or entry.summary.startswith("Taken back"):
        return "Undo"
    if not entry.blows:
        assert re.fullmatch(r"Round \d+ begins.", entry.summary)
        return "Next round"
    (blow,) = entry.blows
    attack = str(blow.strike.attack)
    total = "rolled" if "d20" in attack else int(re.search(r"\d+", attack)[0])
    return entry.summary.split()[0], total, "Sunder" in attack


def counted_for(device, store):
    name = device.page.evaluate("sessionStorage.getItem('sunder-device')")
    with closing(sqlite3.connect(store.home / FILE_NAME)) as database:
        sql = "SELECT entry FROM history WHERE device = ? ORDER BY revision"
        entries = [read_entry(text) for (text,) in database.execute(sql, (name,))]
    return [as_press(each) for each in entries if not each.summary.startswith(SIGHT_PRESSES)]


def is_as_shown(pressed, counted):
    """Behind an Undo that the page cannot see past, it shows "Next up" in place of a name."""
    return pressed == counted or (pressed[0] == "Next up" and pressed[1:] == counted[1:])


def is_accounted_for(pressed, counted, refused):
    """Whether the presses are just those that counted and those refused, each in its order."""

    @cache
    def from_(c, r):
        if c + r == len(pressed):
            return True
        this = pressed[c + r]
        if c < len(counted) and is_as_shown(this, counted[c]) and from_(c + 1, r):
            return True
        return refused[r : r + 1] == [this] and from_(c, r + 1)

    return len(pressed) == len(counted) + len(refused) and from_(0, 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_press_counts_once_in_order_and_by_the_attacker_shown(
    serve, visit, store, monkeypatch, seed
):
    store.new("Night", "epic-path")
    for thing, crew in CREWS.items():
        store.do(1, Add("cage door", thing))
        for name in crew:
            store.do(1, SetAttacker(name, "+1", on=thing))
    store.do(1, Add("cage door", "Secret", hidden=True))
    for _ in range(MOVES["undo"]):  # So that no Undo reaches the attackers.
        store.do(1, Add("rope"))
    rng, running = Random(seed), serve()
    line = BadLine(Random(seed))
    devices = [Device(visit(f"{running.url}/scenes/1"), thing) for thing in CREWS]
    players = Players(store, monkeypatch)
    for device in devices:
        players.listen_to(device.page)
        device.page.route("**/api/**", line.carry)

    device = devices[0]
    for move in shuffled(MOVES, rng):
        if move == "restart":
            running.stop()
            device.total(rng)
            running = serve(running.server.port)
        elif move.startswith("overtaken"):
            overtake(device, devices[device is devices[0]], move.split()[1], line, players)
        else:
            getattr(device, move)(rng)
        if rng.random() < 0.4:
            line.catch_up()
            device.page.wait_for_timeout(rng.choice((0, 100, 900)))
        if rng.random() < 0.12:
            device = devices[device is devices[0]]
    line.mend()
    for device in devices:
        all_sent(device.page)
    line.deliver_late()

    assert {turn[:2] for turn in players.turns} >= {("scene", True), ("secret", True)}
    assert not players.leaks()
    for device in devices:
        rows = listed(device.page).all_inner_texts()[::-1]
        refused = [row.removeprefix("Not done ").splitlines()[0] for row in rows]
        refused = [label for label in refused if not label.startswith(SIGHT_PRESSES)]
        counted = counted_for(device, store)
        # Only what the other device has overtaken may be refused, and never a swing.
        assert all(re.search("has changed|was meant for|has undone|to change", r) for r in rows), (
            rows
        )
        assert set(refused) <= {"Undo", "Next round"}
        assert is_accounted_for(device.pressed, counted, refused), (
            device.pressed,
            counted,
            refused,
        )
