"""The site's copy for use offline, on hosts that behave in different ways."""

import os
import shutil
from functools import partial

import pytest
from playwright.sync_api import expect

from static_site.hosting import PlainHandler, hosted
from tests.web.site.visiting import expect_points, load, start_on_a_statue

PAGES = ("index.html", "offline.js", "manifest.json", "credits.html")


class WithoutExtensions(PlainHandler):
    """A host that redirects "credits.html" to "credits", as several do."""

    def do_GET(self):  # noqa: N802
        if self.path.endswith(".html"):
            self.send_response(308)
            self.send_header("Location", self.path.removesuffix(".html"))
            self.end_headers()
        else:
            self.path = self.path.replace("/credits", "/credits.html")
            super().do_GET()


@pytest.fixture
def site(built, tmp_path):
    return shutil.copytree(built, tmp_path / "site")


def expect_ready_offline(page):
    expect(page.locator("#offline-copy")).to_have_text("Ready to use offline.", timeout=60_000)


def publish_newer_build(site, pages):
    """Rename the assets, and put those of the `pages` that name them in their place."""
    (old,) = (each.parent for each in site.glob("*/engine"))
    old.rename(site / "newer")
    texts = {name: (site / name).read_text("utf-8").replace(old.name, "newer") for name in PAGES}
    texts["offline.js"] = texts["offline.js"].replace("${CACHE_PREFIX}", "${CACHE_PREFIX}2")

    def publish(names):
        for name in names:
            (site / name).write_text(texts[name], "utf-8")
            os.utime(site / name, (2**32, 2**32))

    publish(pages)
    return partial(publish, PAGES)


def test_it_works_offline_after_one_visit_on_a_host_that_redirects(site, visit):
    with hosted(site, handler=WithoutExtensions) as host:
        page = visit(host)
        expect_ready_offline(page)
        expect(page.locator("#renewed")).to_be_hidden()
    load(page, f"{host}/?rules=alacrity&object=strong+wooden+door&hit=14&attack=2d10&within=4")
    expect(page.locator(".result .verdict")).to_contain_text("Roll it")
    page.get_by_role("link", name="Credits").click()
    for credit in ("SRD 5.2.1", "Mozilla Public License", "NumPy Developers", "Emscripten authors"):
        expect(page.get_by_role("main")).to_contain_text(credit)
    page.goto(f"{host}/credits")
    page.get_by_role("link", name="Back to Sunderkit").click()
    expect_ready_offline(page)


def test_a_new_build_is_taken_only_with_its_own_page_and_keeps_the_scenes(site, visit):
    update = """async () => {
        const registration = await navigator.serviceWorker.getRegistration();
        const worker = (await registration.update()).installing;
        while (!["redundant", "activated"].includes(worker.state)) {
            await new Promise((done) => worker.addEventListener("statechange", done));
        }
        return worker.state;
    }"""
    with hosted(site) as host:
        page = visit(host)
        expect_ready_offline(page)
        start_on_a_statue(page)
        finish_publishing = publish_newer_build(site, set(PAGES) - {"index.html"})
        assert page.evaluate(update) == "redundant"
        finish_publishing()
        assert page.evaluate(update) == "activated"
        expect(page.get_by_text("There is a new version")).to_be_visible()
    expect_points(load(page, page.url), 59)
    assert "newer/" in page.content()
    assert len(page.evaluate("caches.keys()")) == 1
