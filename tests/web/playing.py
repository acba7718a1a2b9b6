"""What the browser tests do on the GM's page."""

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def strike(page, name, text):
    card(page, name).get_by_label("Total or dice").fill(text)
    page.keyboard.press("Enter")


def tick(page, name, word):
    words = card(page, name).locator(".words")
    if words.get_attribute("open") is None:
        words.get_by_text("Attack words").click()
    words.get_by_label(word).check()


def shown_by(scope):
    return scope.locator("[data-next-on] option:checked")


def more(page, name, section=None):
    press(page, f"More for {name}")
    dialog = page.get_by_role("dialog")
    if section:
        dialog.get_by_text(section).click()
    return dialog.locator(":scope > details[open]") if section else dialog


def listed(page, state=""):
    """The rows of the list of what is unsent or refused."""
    return page.get_by_role("list", name="Unsent and refused").locator("li", has_text=state)


def all_sent(page):
    is_sent = page.evaluate(
        """async () => {
            const { isWaiting, presses } = await import("/static/presses/queue.js");
            for (let waits = 0; waits < 2000 && presses().some(isWaiting); waits++) {
                await new Promise((done) => setTimeout(done, 20));
            }
            return !presses().some(isWaiting);
        }"""
    )
    assert is_sent
