"""The players' view in a browser."""

import pytest
from playwright.sync_api import expect

from sunderkit.scenes import Add, Edit, Hide, Hit, NextRound, Reveal

COUNT_FLASHES = """() => {
  window.flashed = [];
  const view = document.querySelector("#view");
  const note = () => view.querySelectorAll(".struck").forEach((e) => flashed.push(e.dataset.name));
  new MutationObserver(note).observe(view, { childList: true });
}"""


@pytest.fixture
def yards(store):
    """Two scenes with the same names. In the second, and on its gate, hits have landed."""
    for name in ("Quiet", "Battered"):
        scene = store.new(name, "alacrity").id
        for action in (Add("box, soak 0, si 90", "Gate"), Add("box, soak 0, si 90", "Cart")):
            store.do(scene, action)
    store.do(2, Hit("Gate", "40"))
    store.set_table(1)


def test_only_a_hit_that_lands_flashes(yards, store, serve, visit):
    running = serve()
    page = visit(f"{running.url}/players")
    page.evaluate(COUNT_FLASHES)

    def settle():
        scene = store.do(2, NextRound()).scene
        expect(page.get_by_role("heading", level=1)).to_have_text(f"Round {scene.clock.round}")

    store.set_table(2)
    settle()
    for old, new in (("Cart", "Wagon"), ("Gate", "Cart")):
        store.do(2, Edit(old, new_name=new))
    settle()
    for action in (Hit("Wagon", "0"), Hide("Wagon"), Hit("Wagon", "5"), Reveal("Wagon")):
        store.do(2, action)
    settle()
    running.stop()
    expect(page.get_by_text("Connection lost")).to_be_visible()
    store.do(2, Hit("Cart", "5"))
    serve(running.server.port)
    settle()
    assert page.evaluate("flashed") == []

    store.do(2, Hit("Wagon", "5"))
    expect(page.locator("#news")).to_have_text("Wagon is hit.")
    expect(page.locator(".struck")).to_have_count(0)
    assert page.evaluate("flashed") == ["Wagon"]


def test_a_hit_shakes_its_card_once(yards, store, serve, visit):
    page = visit(f"{serve().url}/players")
    page.evaluate(COUNT_FLASHES.replace(".struck", ".shaken"))
    for hits in (1, 2):
        store.do(1, Hit("Gate", "5"))
        expect(page.locator("[data-name=Gate]")).to_have_attribute("data-hits", str(hits))
        store.do(1, NextRound())
        expect(page.get_by_role("heading", level=1)).to_have_text(f"Round {hits + 1}")
    assert page.evaluate("flashed") == ["Gate", "Gate"]


def test_twenty_players_tabs_leave_room_for_the_gms(yards, serve, visit):
    url = serve().url
    gm = visit(f"{url}/scenes/1")
    tabs = [gm.context.new_page() for _ in range(20)]
    for tab in tabs:
        tab.goto(f"{url}/players")
    gm.reload()
    gm.get_by_role("button", name="Next round").click()
    for tab in tabs:
        expect(tab.get_by_role("heading", level=1)).to_have_text("Round 2")
