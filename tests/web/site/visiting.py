"""What the tests do on the static site."""

import json

from playwright.sync_api import expect

expect.set_options(timeout=15_000)

_ASK = """async ([url, options]) => {
    const script = document.querySelector("script[src$='site/site.js']").src;
    const { request } = await import(new URL("../shared/net.js", script));
    const response = await request(url, options);
    return [response.status, await response.text()];
}"""


def ask(page, url, body=None, method=None, status=(200, 201)):
    """Make a request as the page does, and return its answer. A `body` makes it a POST."""
    options = {"method": method} if method else {}
    if body is not None:
        text = body if isinstance(body, str) else json.dumps(body)
        options = {"method": "POST", "headers": {"Content-Type": "application/json"}, "body": text}
    got, answer = page.evaluate(_ASK, [url, options])
    assert got in status, answer
    return json.loads(answer) if answer.startswith(("{", "[")) else answer


def go_to(page, address):
    """Go to an address as Forward would, so that Python is not started again."""
    page.evaluate(
        """address => {
            history.pushState(null, "", address);
            dispatchEvent(new PopStateEvent("popstate"));
        }""",
        address,
    )


def load(page, url):
    page.goto(url) if url != page.url else page.reload()
    page.locator("#loading").wait_for(state="hidden", timeout=60_000)
    return page


def expect_points(page, points):
    """Wait until the scene's only card has this many points left."""
    expect(page.locator(".cards .points strong")).to_have_text(str(points))


def start_on_a_statue(page):
    """Type a name and a total on the front page. The statue has Soak 8, and 59 of 65 left."""
    page.locator("#object").focus()
    page.keyboard.type("statue\n14\n")
    expect_points(page, 59)


def hit(page, total):
    page.locator(".cards .act [name=text]").fill(str(total))
    page.keyboard.press("Enter")
