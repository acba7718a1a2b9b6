"""A short scene in Firefox and in WebKit, on the static site and on the served page."""

import os
import shutil

import pytest

from tests.web.site.webdrivers import Firefox, WebKit, wait_for

pytestmark = pytest.mark.browser

# WebKit allows a page 100 writes to its history in 10 seconds. This has more keystrokes.
HESITANT_NAME = "statue" + "s\ue003" * 60


@pytest.fixture(scope="module", params=[Firefox, WebKit], ids=lambda kind: kind.__name__)
def driver(request, tmp_path_factory):
    for program in request.param.PROGRAMS:
        if not shutil.which(program):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not on PATH")
    with request.param.started(tmp_path_factory.mktemp("browser")) as started:
        yield started


def expect_text(driver, selector, text):
    script = f"document.querySelector('{selector}')?.textContent ?? ''"
    wait_for(lambda: text in driver.evaluate(script))


def play_a_short_scene(driver, url):
    driver.open(url)
    wait_for(lambda: driver.evaluate("document.activeElement.id === 'object'"))
    driver.type(f"{HESITANT_NAME}\n14\n")
    expect_text(driver, ".cards .points", "59")
    driver.type("10\n11\n")
    expect_text(driver, ".cards .points", "54")
    driver.evaluate("document.querySelector('#undo').click()")
    expect_text(driver, ".cards .points", "57")

    driver.open(f"{url}?rules=alacrity&object=strong+wooden+door&hit=14&attack=2d10&within=4")
    expect_text(driver, ".result .verdict", "Roll it")
    driver.evaluate("document.querySelector('#go-on').click()")
    expect_text(driver, ".cards .points", "57")


def test_the_site(driver, url):
    play_a_short_scene(driver, url)
    expect_text(driver, "#offline-copy", "Ready to use offline.")


def test_the_served_page(driver, serve):
    play_a_short_scene(driver, f"{serve().url}/")
