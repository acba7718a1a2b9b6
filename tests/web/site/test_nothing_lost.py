"""What the site shows as done stays stored, and where it cannot be, the site says so."""

import base64
import json
import os
import shutil
import signal
import tomllib
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.web.site.visiting import ask, expect_points, go_to, hit, load, start_on_a_statue

HIT = "/api/scenes/1/hit"
ONE_POINT = {"name": 1, "attack": "9"}
# Sends many hits at once, straight to a tab's own worker.
MANY_HITS = """async ([url, body, count]) => {
    const script = document.querySelector("script[src$='site/engine.js']").src;
    const { fetchFromEngine } = await import(script);
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body };
    const sent = Array.from({ length: count }, () => fetchFromEngine(url, options));
    window.answers = Promise.all(sent.map(async (each) => (await (await each).json()).revision));
}"""


def stored_points(page):
    return ask(page, "/api/scenes/1")["objects"][0]["remaining"]


def test_closing_the_tab_just_after_presses_loses_none(url, open_site):
    page = open_site()
    start_on_a_statue(page)
    page.keyboard.type("9\n10\n11\n")
    context = page.context
    page.close()
    expect_points(load(context.new_page(), url), 53)


def test_killing_the_browser_loses_nothing_that_was_shown_as_done(url, browser, tmp_path):
    def start_browser():
        return browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
            args=["--no-proxy-server"],
        )

    context = start_browser()
    session = context.browser.new_browser_cdp_session()
    page = load(context.new_page(), url)
    start_on_a_statue(page)
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    page.keyboard.type("9\n10\n")
    expect_points(page, 56)
    page.evaluate(MANY_HITS, [HIT, json.dumps(ONE_POINT), 20])  # It dies while storing these.
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(process["id"], signal.SIGKILL)
    with suppress(Error):
        context.close()

    with start_browser() as context:
        page = load(context.new_page(), url)
        left = stored_points(page)
        assert 36 <= left <= 56
        # Each hit is whole: the points agree with the history, which SQLite and the export check.
        assert len(ask(page, "/api/scenes/1/log")) == 4 + 56 - left
        assert ask(page, HIT, ONE_POINT)["changed"]
        assert ask(page, "/api/backup")["scenes"]


def test_two_tabs_never_overwrite_each_other(url, open_site):
    first = open_site()
    start_on_a_statue(first)
    second = load(first.context.new_page(), url)
    hit(second, 10)
    expect_points(first, 57)
    for tab in (first, second):
        tab.evaluate(MANY_HITS, [HIT, json.dumps(ONE_POINT), 15])
    revisions = first.evaluate("answers") + second.evaluate("answers")
    assert sorted(revisions) == [*range(4, 34)]
    assert stored_points(first) == stored_points(second) == 27

    # The folder's other files are shared too, as they come and go.
    ask(first, "/api/scenes/1", method="DELETE")
    (deleted,) = ask(second, "/api/deleted")
    assert ask(second, "/api/deleted/restore", {"file": deleted["file"]})["id"] == 2
    assert ask(first, "/api/deleted") == []
    assert ask(first, "/api/scenes/2")["objects"][0]["remaining"] == 27


def test_a_full_disk_is_said_and_the_hit_waits_for_room(url, visit):
    page = visit("about:blank")
    session, origin = page.context.new_cdp_session(page), url.partition("/tools")[0]
    page.goto(f"{url}credits.html")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 20_000})
    load(page, url).keyboard.type("statue\n14\n")
    expect(page.locator("#tray")).to_contain_text("no room left")
    assert ask(page, "/api/scenes") == []
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    expect_points(page, 59)
    assert len(ask(page, "/api/scenes")) == 1


def test_where_storage_is_forbidden_figures_work_and_a_hit_says_why_it_is_not_stored(url, visit):
    def without_storage(route):
        response = route.fetch()
        refusing = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };\n"
        route.fulfill(response=response, body=refusing + response.text())

    page = visit("about:blank", service_workers="block")
    page.context.route("**/stored_folder.js", without_storage)
    load(page, url).keyboard.type("statue\n14\n")
    expect(page.locator("#tray")).to_contain_text("Leave any private window")
    expect(page.locator("#preview .points strong")).to_have_text("65")


def test_a_backup_restores_on_the_server_and_the_servers_on_the_site(open_site, http, tmp_path):
    page = open_site()
    start_on_a_statue(page)
    go_to(page, "#/scenes")
    with page.expect_download() as download:
        page.locator("#backup").get_by_role("link", name="Back up everything").click()
    assert http.post("/api/backup", content=download.value.path().read_bytes()).is_success
    assert http.get("/api/scenes/2").json()["objects"][0]["remaining"] == 59

    (tmp_path / "backup.json").write_bytes(http.get("/api/backup").content)
    page.get_by_text("Restore a backup").first.click()
    page.get_by_label("Backup (.json)").set_input_files(tmp_path / "backup.json")
    page.get_by_role("button", name="Restore the backup").click()
    expect(page.locator("#your-scenes")).to_contain_text("Jailbreak")
    assert stored_points(page) == 59


def test_with_no_promise_it_says_so_and_saves_a_changed_campaigns_file(open_site):
    page, downloads = open_site(), []
    page.on("download", lambda download: downloads.append(download))
    expect(page.get_by_text("has not promised to keep")).to_be_visible()
    ask(page, "/api/campaigns", {"name": "Coast", "rules": "alacrity"})
    go_to(page, "#/campaigns/1")
    expect(page.locator("#party")).to_be_visible()
    for key in ("Bron.axe", "Mira.axe"):
        ask(page, "/api/campaigns/1/set", {"section": "party", "key": key, "value": "4d10"})
    expect(page.get_by_role("button", name="save the campaign's file")).to_be_visible()
    with page.expect_download():
        page.get_by_role("link", name="New scene").click()
    (saved,) = downloads
    assert saved.suggested_filename == "Coast.toml"
    assert tomllib.loads(saved.path().read_text("utf-8"))["party"].keys() == {"Bron", "Mira"}


def test_the_browser_is_asked_for_its_promise_and_then_there_is_no_warning(url, visit):
    page = visit("about:blank")
    page.add_init_script("StorageManager.prototype.persist = async () => true")
    expect(load(page, url).locator("#no-promise")).to_be_visible()
    start_on_a_statue(page)
    expect(page.locator("#no-promise")).to_be_hidden()


def test_the_remembered_campaign_is_carried_over_even_if_named_after_a_game(url, visit, fixtures):
    page = visit(f"{url}credits.html")
    text = (fixtures / "iron-coast.toml").read_text("utf-8")
    for name, becomes in [("Iron Coast", "Iron Coast"), ("Alacrity", "Alacrity campaign")]:
        file = base64.b64encode(text.replace("Iron Coast", name).encode()).decode()
        remembered = ["sunder-campaign /tools/sunder/", json.dumps({"name": name, "file": file})]
        page.evaluate("pair => localStorage.setItem(...pair)", remembered)
        load(page, f"{url}?rules=Iron+Coast&object=cell+door&hit={len(name)}")
        expect(page.locator("#carried-over")).to_have_text(
            f"{becomes} is now among your campaigns."
        )
        expect(page.locator("#preview .points")).to_contain_text("30")
        assert page.evaluate("key => localStorage.getItem(key)", remembered[0]) is None
    assert len(ask(page, "/api/campaigns")) == 2
