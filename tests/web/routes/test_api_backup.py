"""The backup through the JSON API."""

import re

from sunderkit.scenes import Add


def test_a_download_restores_once_for_its_key(serve, store):
    store.campaigns.new("Coast", "alacrity")
    store.new("Heist", "Coast", actions=[Add("iron chain")])
    http = serve().http
    download = http.get("/api/backup")
    assert re.fullmatch(
        r"attachment; .*sunderkit-backup-\d{4}-\d\d-\d\d\.json",
        download.headers["Content-Disposition"],
    )
    store.undo("Heist")
    large = download.content + b" " * 2**21
    first, again = (
        http.post("/api/backup", content=large, headers={"Idempotency-Key": "a"}).json()
        for _ in "12"
    )
    assert first == again
    assert first["campaigns"] == [
        {"id": 1, "name": "Coast", "name_in_backup": "Coast", "is_new": False}
    ]
    assert first["scenes"] == [
        {"id": 2, "name": "Heist 2", "name_in_backup": "Heist", "is_new": True}
    ]
    assert first["summary"].startswith('Restored 1 scene ("Heist 2").')


def test_a_file_that_is_cut_short_is_refused(serve, store):
    store.new("Heist", "pf1")
    answer = serve().http.post("/api/backup", content=store.backup()[:-9])
    assert answer.is_client_error
    assert "Nothing was restored" in answer.text
    assert len(store.scenes()) == 1
