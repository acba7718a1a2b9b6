"""What the browser tests do on the GM's page."""

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def open_card(page, name):
    """Opens an object's card, if it is shut, and returns it."""
    found = card(page, name)
    if found.locator(":scope > details").get_attribute("open") is None:
        found.locator(":scope > details > summary").click()
    return found


def total_box(scope):
    return scope.get_by_label("Total, dice or check")


def top_box(page):
    return page.get_by_label("What are they breaking?")


def strike(page, name, text):
    total_box(open_card(page, name)).fill(text)
    page.keyboard.press("Enter")


def tick(page, name, word):
    form = open_card(page, name).locator(".act")
    if not form.locator(".word-pickers").is_visible():
        form.get_by_role("button", name="Words").click()
    form.locator(".word-pickers").get_by_label(word).check()


def choose(page, name, person):
    open_card(page, name).get_by_role("radio", name=person).check()


def shown_by(scope):
    """The name of the person whom a card shows as the one to act."""
    return scope.locator(".person:has(:checked) strong")


def tab(page, name, label):
    """Opens Odds, Other ways or More on a card, and returns the card."""
    found = open_card(page, name)
    button = found.locator(".tabs").get_by_role("button", name=label)
    if button.get_attribute("aria-expanded") != "true":
        button.click()
    return found


def more(page, name, label):
    """Presses one of a card's More buttons, and returns the page's dialog."""
    press(tab(page, name, "More").locator(".more"), label)
    return page.get_by_role("dialog")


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


def preview(page):
    """The top box's card, for an object that is not in the scene."""
    return card(page, "Preview")


def stored_cards(page):
    return page.locator(".cards .card")


def expect_left(scope, points):
    """Waits until a card shows that many points left."""
    expect(scope.locator(".points strong")).to_have_text(str(points))


def open_menu(page, fold=""):
    """Shows the menu, which a phone hides, and opens the fold in it that has this summary."""
    if not page.locator("#menu").is_visible():
        press_by_key(page, "Menu")
    if fold:
        for summary in page.locator("#menu details:not([open]) > summary", has_text=fold).all():
            summary.click()


def press_by_key(scope, name):
    """Presses a button that may lie where the last click fell, and so pass for a double tap."""
    scope.get_by_role("button", name=name, exact=True).press("Enter")


def edit(page, name):
    """Opens the dialog that edits an object, and returns it."""
    open_card(page, name).get_by_role("button", name="Edit").click()
    return page.get_by_role("dialog")


def shared_link(page, name):
    link = more(page, name, "Share").get_by_label("Link")
    expect(link).not_to_have_value("")
    return link.input_value()
