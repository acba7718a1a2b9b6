"""The question about held gear, on a phone."""

from playwright.sync_api import expect

from tests.web.playing import preview


def test_the_marked_picker_takes_the_bearers_defense(serve, visit):
    page = visit(f"{serve().url}/plan?rules=epic-path", width=360)
    page.get_by_label("What are they breaking?").fill("jailer's shield")
    expect(page.get_by_role("button", name="jailer's shield, unattended")).to_be_visible()
    expect(page.get_by_role("button", name="shield, defense")).to_have_count(0)

    page.get_by_text("Change its figures").click()
    picker = page.get_by_label("Bearer's defense")
    expect(picker).to_have_attribute("aria-invalid", "true")
    picker.fill("24")
    expect(preview(page)).to_contain_text("DC 24 · Durability 1")
