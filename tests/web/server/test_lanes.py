"""Slow requests beside quick ones. The slow ones are held still, so nothing here is timed."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from sunderkit.effort import Budget, spend
from sunderkit.odds.solvers import many_layers
from sunderkit.scenes import Add, SetAttacker
from sunderkit.web.server.lanes import SLOW_LANES

SCENE = "/api/scenes/1"
ODDS = "/api/odds?rules=epic-path&attack=%2B45 siege&object=natural stone, "
SLOW = f"{ODDS}77 ft thick"


@pytest.fixture
def crowded(jailbreak, serve, monkeypatch):
    """A server with every lane taken, deep inside a calculation, until `release` is set."""
    arrived, release = threading.Semaphore(0), threading.Event()
    horizon = many_layers.ManyLayers._horizon

    def held(solver):
        if len(solver._layers) > 5:
            spend(2e8)
            arrived.release()
            assert release.wait(60)
        return horizon(solver)

    monkeypatch.setattr(many_layers.ManyLayers, "_horizon", held)
    http = serve().http
    with ThreadPoolExecutor(60) as pool:
        try:
            slow = [pool.submit(http.get, SLOW) for _ in range(SLOW_LANES)]
            assert all(arrived.acquire(timeout=20) for _ in slow)
            yield http, pool, release
        finally:
            release.set()
        assert [each.result().status_code for each in slow] == [200] * SLOW_LANES


def test_a_third_slow_question_is_refused_and_quick_ones_carry_on(crowded):
    http, _, _ = crowded
    refused = http.get(SLOW)
    assert (refused.status_code, refused.headers["retry-after"]) == (503, "3")
    assert "Try again" in refused.json()["detail"]
    assert http.get(SLOW.replace("/api/odds", "/parts/objects/0/odds")).status_code == 503
    assert http.get(f"{ODDS}10 ft thick").is_success  # It runs the very code that they are in.
    assert http.post(f"{SCENE}/hit", json={"name": "cell", "by": "bron"}).is_success
    assert http.get("/scenes/1").is_success


def test_stored_changes_wait_for_a_lane_without_a_thread_or_the_database(crowded, store):
    http, pool, release = crowded
    store.do(1, Add("natural stone, 78 ft thick", "Cliff"))
    before = store.do(1, SetAttacker("Crew", "+45 siege", on="Cliff")).scene.revision
    many = 45  # More than the server has threads.
    edits = [
        pool.submit(http.post, f"{SCENE}/edit", json={"name": "Cliff", "notes": str(number)})
        for number in range(many)
    ]
    while store.scene(1).revision < before + many:
        assert not wait(edits, timeout=0.05).done
    assert http.post(f"{SCENE}/hit", json={"name": "cell", "by": "bron"}).is_success
    release.set()
    assert all(each.result().json()["objects"][0]["outlook"]["median"] for each in edits)
    assert store.scene(1).revision == before + many + 1


def test_a_slow_change_is_refused_whole_or_made_once(crowded, store):
    http, _, release = crowded

    def send():
        return http.post(f"{SCENE}/import?filename=a.csv", content="object\n" + "rope\n" * 300)

    assert send().status_code == 503
    assert len(store.scene(1).objects) == 6
    release.set()
    assert any(send().is_success for _ in range(200))
    assert len(store.scene(1).objects) == 306


def test_only_the_budget_that_ran_out_ends_its_attempt():
    outer, inner, reached = Budget(10), Budget(100), []
    with outer.attempt():
        with Budget(1).attempt():
            spend(2)
            reached.append("past the small budget")
        reached.append("after it")
        with inner.attempt():
            spend(9)
        reached.append("past the outer budget")
    assert reached == ["after it"]
    assert (outer.is_overspent, inner.is_overspent) == (True, False)
