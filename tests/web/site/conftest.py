import os
import shutil

import pytest

from static_site.build import build
from static_site.hosting import hosted


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("npm is not on PATH")
    build(folder := tmp_path_factory.mktemp("host") / "tools" / "sunder")
    return folder


@pytest.fixture(scope="session")
def url(built):
    """The site's address, in a subfolder of a plain host."""
    with hosted(built.parent.parent) as host:
        yield f"{host}/tools/sunder/"


@pytest.fixture
def open_site(url, visit):
    """Opens the site, and waits until Python has started. That takes long on a busy machine."""

    def open_page(address="", *options, **named):
        page = visit(url + address, *options, **named)
        page.locator("#loading").wait_for(state="hidden", timeout=60_000)
        return page

    return open_page
