"""The list of campaigns and scenes, and the forms that rename and restore, in real Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sunderkit.scenes import Add
from tests.web.playing import press
from tests.web.routes.test_api_campaigns import COAST, NAME


@pytest.fixture
def url(serve, store):
    store.campaigns.restore(COAST)
    store.new("Night", NAME, actions=[Add("cell door")])
    return serve().url


def test_campaigns_come_first_and_a_link_opens_the_import_form(url, visit):
    page = visit(f"{url}/scenes#import-campaign", 390)
    expect(page.get_by_label("Campaign file")).to_be_in_viewport()
    assert page.locator("h2").all_text_contents()[:2] == ["Your campaigns", "Your scenes"]
    new_scene = page.get_by_role("link", name="New scene")
    expect(new_scene).to_have_attribute("href", "/?rules=Salt+%26+Iron")


def test_a_backup_is_one_tap_and_its_restore_says_what_came_in(url, visit, store, tmp_path):
    page = visit(f"{url}/scenes", 390)
    with page.expect_download() as download:
        page.get_by_role("link", name="Back up everything").click()
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    store.undo("Night")
    page.get_by_text("Restore a backup").click()
    page.get_by_label("Backup (.json)").set_input_files(file)
    press(page, "Restore the backup")
    expect(page.locator("#backup")).to_contain_text('Restored 1 scene ("Night 2").')
    expect(page.locator("#your-scenes")).to_contain_text("Night 2")
    expect(page.locator("#backup [role=status]")).to_be_visible()
    assert Axe().run(page).violations_count == 0


def test_a_campaign_is_renamed_deleted_and_brought_back(url, visit, store):
    page = visit(f"{url}/campaigns/1", 390)
    press(page, "Rename Bron")
    page.get_by_label("New name").fill("Mira")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("The party already has")
    page.get_by_label("New name").fill("Ulf")
    page.keyboard.press("Enter")
    expect(page.locator("#party h3")).to_have_text(["Ulf", "Mira"])
    page.get_by_text("Rename, export or delete").click()
    page.get_by_label("Campaign name").fill("Shore")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Shore")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_text("Rename, export or delete").click()
    press(page, "Delete campaign")
    page.get_by_text("Bring back a deleted campaign").click()
    press(page, "Bring back Shore")
    page.wait_for_url("**/campaigns/2")
    scene = store.scene("Night")
    assert (scene.campaign.name, scene.attackers[0].name) == ("Shore", "Ulf")
