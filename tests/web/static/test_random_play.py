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
from typing import NamedTuple

import httpx
import pytest
from playwright.sync_api import Error

from sunderkit.database.file import FILE_NAME
from sunderkit.scenes import Add, SetAttacker
from sunderkit.scenes.storage.history import read_entry
from sunderkit.web.table import PlayersTable
from tests.web.playing import (
    all_sent,
    card,
    choose,
    listed,
    press,
    strike,
    tab,
    tick,
    top_box,
    total_box,
)

SEEDS = os.environ.get("PLAY_SEEDS", "1").split()
MOVES = {"total": 18, "roll": 10, "check": 4, "entry": 4, "add": 4, "choose": 6, "tick": 10}
MOVES |= {"undo": 10, "next": 10, "reload": 5, "restart": 2}
MOVES |= {"show": 5, "reveal": 5, "overtaken show": 2, "overtaken reveal": 2}
SIGHT_PRESSES = ("Show to", "Stop showing", "Secret")
FATES = {"fine": 14, "lost": 1, "unanswered": 3, "slow": 3, "late": 1, 401: 1, 503: 1}
CREWS = {"Gate": ("Bron", "Mira", "Tak", "Pia"), "Hatch": ("Una", "Vex", "Quin")}
OWNERS = {"Gate": "Tak", "Hatch": "Una"}  # The party members, each of whom has all the WEAPONS.
WEAPONS = {"axe": "+1", "maul": "2x +2"}
LOCK_PICKERS = ("Pia", "Quin")
TOTALS = (11, 12, 13, 14)  # None of these harms a cage door.
# The other device may change a card at any time, so it is read in the very moment of the press.
NOTE_WHO_IS_SHOWN = """
window.shown = [];
addEventListener("press-preparing", ({ target }) => {
  const person = target.closest(".act")?.querySelector(".person:has(:checked) strong");
  if (person) shown.push(person.textContent);
}, true);
"""


class Turn(NamedTuple):
    by: str
    verb: str
    total: int | str
    is_sunder: bool = False
    weapon: str | None = None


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
        self.pressed, self.is_ticked, self.chosen = [], False, None
        page.add_init_script(NOTE_WHO_IS_SHOWN)

    def play(self, move, rng=None):
        self.page.keyboard.press("Shift")  # Two taps with a key between them are no double tap.
        getattr(self, move)(rng)

    def note_turn(self, total, is_try=False, is_sunder=False, weapon=None):
        by = self.page.wait_for_function("() => shown.shift()").json_value()
        if is_try or by in LOCK_PICKERS:
            self.pressed.append(Turn(by, "tries", total))
        else:
            self.pressed.append(Turn(by, "swings", total, is_sunder, weapon))
        return by

    def note_own_turn(self, total, **details):
        by = self.note_turn(total, is_sunder=self.is_ticked, **details)
        assert self.chosen in (None, by)
        self.is_ticked, self.chosen = False, None

    def choose(self, rng):
        self.chosen = rng.choice(CREWS[self.thing])
        choose(self.page, self.thing, self.chosen)

    def total(self, rng, **details):
        total = rng.choice(TOTALS)
        strike(self.page, self.thing, str(total))
        self.note_own_turn(total, **details)

    def roll(self, rng):
        self.choose(rng)
        press(card(self.page, self.thing), f"Roll for {self.chosen}")
        self.note_own_turn("rolled")

    def check(self, rng):
        total = rng.choice(TOTALS)
        strike(self.page, self.thing, f"pick {total}, dc 60")
        self.note_own_turn(total, is_try=True)

    def entry(self, rng):
        self.chosen = OWNERS[self.thing]
        choose(self.page, self.thing, self.chosen)
        # Which weapon is on offer depends on which presses have arrived.
        tapped = card(self.page, self.thing).locator(".own:visible input").first
        weapon = tapped.evaluate("tap => (tap.click(), tap.value)")
        self.total(rng, weapon=weapon)

    def add(self, rng):
        top_box(self.page).fill("cage door")
        total_box(card(self.page, "Preview")).focus()
        self.pressed.append("Add")
        for total in rng.sample(TOTALS, rng.choice((1, 2))):
            self.page.keyboard.type(f"{total}\n")
            self.note_turn(total)

    def tick(self, _):
        tick(self.page, self.thing, "Sunder weapon it has")
        self.is_ticked = True

    def undo(self, _):
        press(self.page, "Undo")
        self.pressed.append("Undo")

    def next(self, _):
        press(self.page, "Next round")
        self.pressed.append("Next round")

    def show(self, _):
        self.page.locator("#table button").click()

    def reveal(self, _):
        secret = tab(self.page, "Secret", "More")
        self.page.keyboard.press("Shift")
        secret.get_by_role("button", name=re.compile("^(Reveal|Hide) ")).click()

    def reload(self, _):
        self.page.reload()
        self.is_ticked, self.chosen = False, None


def overtake(device, other, move, line, players):
    """The device presses to show something with no connection. The other shows and withdraws it."""

    def settle():
        for each in (device, other):
            all_sent(each.page)
            each.reload(None)

    line.mend()
    settle()
    if players.sight()["scene" if move == "show" else "secret"]:
        other.play(move)
        settle()
    device.page.route("**/api/**", cut := lambda route: route.abort())
    device.play(move)
    for _ in range(2):
        other.play(move)
        all_sent(other.page)
        other.reload(None)
    device.page.unroute("**/api/**", cut)
    line.deck = []


def shuffled(counts, rng):
    return rng.sample(list(Counter(counts).elements()), sum(counts.values()))


def as_press(entry):
    if entry.kind == "undo" or entry.summary.startswith("Taken back"):
        return "Undo"
    if entry.summary.startswith("Added"):
        return "Add"
    if not entry.is_play or entry.summary.startswith("Round"):
        assert re.fullmatch(r"Round \d+ begins.", entry.summary)
        return "Next round"
    actor = re.match(r"(\w+) (swings|tries):", entry.summary)
    by = actor[1] if actor else "Anyone"
    act, *further_swings = [str(blow.strike.attack) for blow in entry.blows] or entry.lines[:1]
    total = "rolled" if "d20" in act else int(re.search(r"\d+", act)[0])
    assert total == "rolled" or not further_swings
    if not entry.blows:
        return Turn(by, "tries", total)
    weapon = next((each for each in WEAPONS if each in act), None)
    return Turn(by, "swings", total, "Sunder" in act, weapon)


def counted_for(device, store):
    name = device.page.evaluate("sessionStorage.getItem('sunder-device')")
    with closing(sqlite3.connect(store.home / FILE_NAME)) as database:
        sql = "SELECT entry FROM history WHERE device = ? ORDER BY revision"
        entries = [read_entry(text) for (text,) in database.execute(sql, (name,))]
    return [as_press(each) for each in entries if not each.summary.startswith(SIGHT_PRESSES)]


def is_as_shown(pressed, counted):
    """Behind a press that the page cannot see past, it shows "Next up" in place of a name."""
    if not isinstance(pressed, Turn) or not isinstance(counted, Turn):
        return pressed == counted
    if pressed.by == "Next up" and counted.by in LOCK_PICKERS:
        return pressed.total == counted.total
    by = counted.by if pressed.by == "Next up" else pressed.by
    return pressed._replace(by=by, weapon=pressed.weapon or counted.weapon) == counted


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
    store.campaigns.new("Coast", "epic-path")
    for owner in OWNERS.values():
        for weapon, text in WEAPONS.items():
            store.campaigns.set("Coast", "party", f"{owner}.{weapon}", text)
    store.new("Night", "Coast")
    for thing, crew in CREWS.items():
        store.do(1, Add("cage door", thing))
        for name in crew:
            text = "pick +1, dc 60" if name in LOCK_PICKERS else "+1"
            store.do(1, SetAttacker(name, "axe" if name == OWNERS[thing] else text, on=thing))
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
            device.play(move, rng)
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
        # Only what the other device has overtaken may be refused, and never a turn.
        assert all(re.search("has changed|was meant for|has undone|to change", r) for r in rows), (
            rows
        )
        assert set(refused) <= {"Undo", "Next round"}
        assert is_accounted_for(device.pressed, counted, refused), (
            device.pressed,
            counted,
            refused,
        )
