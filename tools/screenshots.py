"""Take the pictures in the guide and the README, by doing what the guide says.

Run it as `python tools/screenshots.py`. It needs the development packages, and Chromium on PATH.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import Locator, Page, sync_playwright

from sunderkit.scenes import Add, Deadline, Gather, Hit, SceneStore, SetAttacker, TakeTurn
from sunderkit.web.server.listening import Server

DOCS = Path(__file__).parents[1] / "docs"
PARTY = {
    "Bron.maul": "2x +7 to hit, 2d6+4 bludgeoning",
    "Bron.shoulder": "force +7",
    "Mira.dagger": "+6 to hit, 1d4+4 piercing",
    "Mira.picks": "pick +9",
    "Oswin.fire bolt": "+6 to hit, 2d10 fire",
    "Tam.longsword": "+5 to hit, 1d8+3 slashing",
}
ROOM = """The oak door is locked (AC 15, 18 hp, DC 15 to pick).
Inside stands a stone idol with AC 17 and 40 hit points, immune to fire.
A DC 13 Perception check finds a loose tile."""


@contextmanager
def served(store: SceneStore) -> Iterator[str]:
    """Serve a store on loopback while the `with` block runs, and yield its URL."""
    server = Server(store, 0, lan=False)
    thread = Thread(target=server.run_until_stopped)
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.should_exit = True
        thread.join()


def open_card(page: Page) -> Locator:
    return page.locator(".cards .card:has(> [open])")


def first_door(page: Page, store: SceneStore) -> None:
    page.goto("/?rules=alacrity")
    page.keyboard.type("strong wooden door\n14\n")
    open_card(page).get_by_text("16", exact=True).wait_for()


def against_the_clock(page: Page, store: SceneStore) -> None:
    page.goto("/?rules=alacrity")
    page.keyboard.type("marble statue")
    page.get_by_role("button", name="Add", exact=True).click()
    open_card(page).get_by_role("button", name="Odds").click()
    page.get_by_label("Attack", exact=True).fill("4d10 maul")
    page.get_by_label("Another attacker").fill("3d10 pick")
    page.get_by_label("Time limit").fill("4")
    page.get_by_text("73%").first.wait_for()
    page.get_by_label("Time limit").blur()
    page.locator(".tabs").evaluate("tabs => tabs.scrollIntoView()")


def start_campaign(store: SceneStore, members: tuple[str, ...]) -> None:
    store.campaigns.new("Iron Coast", "5e")
    for key, value in PARTY.items():
        if key.startswith(members):
            store.campaigns.set("Iron Coast", "party", key, value)


def party(page: Page, store: SceneStore) -> None:
    start_campaign(store, ("Bron.maul", "Mira"))
    page.goto("/?rules=Iron+Coast")
    page.keyboard.type("iron door, hp 120\n12\n9\n")
    open_card(page).get_by_text("99", exact=True).wait_for()


def heist(page: Page, store: SceneStore) -> None:
    start_campaign(store, ("Bron", "Mira", "Oswin", "Tam"))
    before = [Add("rope"), Hit("rope", "12 slashing"), Add("iron chest"), Add("marble statue")]
    vault = [Add("iron door, hp 120", "Vault door"), Gather("Vault door"), Deadline(4, "Guards")]
    turns = [TakeTurn("Vault door", total, "Bron") for total in ("12", "9")]
    store.new("Heist", "Iron Coast", actions=[*before, Hit("statue", "9"), *vault, *turns])
    page.goto("/")


def pasted_room(page: Page, store: SceneStore) -> None:
    page.goto("/?rules=5e")
    page.get_by_label("What are they breaking?").fill(ROOM.replace("\n", "↵"))
    page.locator(".candidate").first.wait_for()


def siege(page: Page, store: SceneStore) -> None:
    wall = Add("castle curtain wall, 15 ft thick")
    engines = SetAttacker("Trebuchets", "2x +60 siege, every 30min", "wall")
    masons = SetAttacker("Masons", "repair 1, every 2h", "wall")
    store.new("Siege", "epic-path", actions=[wall, engines, masons, Deadline("36h", "Relief")])
    page.goto("/")
    page.get_by_role("button", name="Menu").click()
    page.get_by_text("Let time pass").click()
    page.get_by_label("Everyone works for").fill("8h")
    page.keyboard.press("Enter")
    open_card(page).get_by_text("After 8 hours").wait_for()
    page.locator("#toast:empty").wait_for(state="attached")


# Each picture's file, its width and height, and the steps that lead to it.
PICTURES: list[tuple[str, int, int, Callable[[Page, SceneStore], None]]] = [
    ("guide/first-door.png", 390, 520, first_door),
    ("guide/clock.png", 390, 760, against_the_clock),
    ("guide/party.png", 390, 620, party),
    ("guide/room.png", 390, 610, pasted_room),
    ("guide/siege.png", 390, 740, siege),
    ("screen.png", 1180, 700, heist),
]


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--no-proxy-server"]
        )
        for name, width, height, steps in PICTURES:
            with TemporaryDirectory() as home, served(store := SceneStore(home)) as url:
                page = browser.new_page(
                    base_url=url,
                    viewport={"width": width, "height": height},
                    device_scale_factor=1.5 if width < 1000 else 1,
                )
                steps(page, store)
                page.screenshot(path=DOCS / name, animations="disabled")
                page.close()


if __name__ == "__main__":
    main()
