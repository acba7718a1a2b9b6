import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from sunderkit.scenes import Action, ImportSheet
from sunderkit.web.routes.api_scenes import ACTIONS

SCENE = "/api/scenes/1"


@pytest.mark.parametrize(
    ("query", "command"),
    [
        ("show?object=castle wall", 'show "castle wall"'),
        ("list?words=door", "list door"),
        ("hit?object=rope&attack=1d4&attack=2&seed=3", "hit rope 1d4 2 --seed 3"),
        (
            "odds?object=manacles&attack=2d10&attack=4d10&within=1min&stake=plot&or=pick 60%25",
            'odds manacles 2d10 4d10 --within 1min --stake plot --or "pick 60%"',
        ),
        (
            "odds?object=manacles&attack=4d10, every 1min&attack=pick 9%25&attack=repair 2",
            'odds manacles "4d10, every 1min" "pick 9%" "repair 2"',
        ),
        ("odds?object=manacles&or=pick 60%25", 'odds manacles --or "pick 60%"'),
        ("compare?object=manacles&by=pick 60%25", 'compare manacles --by "pick 60%"'),
        ("compare?attack=2d10&pace=1min", "compare --by 2d10 --pace 1min"),
        ("compare?object=rope&object=chain&by=2d10", "compare rope chain --by 2d10"),
        (
            "tune?object=rope&attack=2d10&within=4&chance=70",
            "tune rope 2d10 --within 4 --chance 70",
        ),
    ],
)
def test_an_answer_is_the_command_lines(http, sunder, query, command):
    assert http.get(f"/api/{query}&rules=alacrity").json() == sunder.json(f"{command} -r alacrity")


@pytest.mark.parametrize(
    ("query", "mention"),
    [
        ("show?rules=alacrity&object=wodden door", "wooden"),
        ("show?rules=nonesuch&object=rope", "alacrity"),
        ("odds?rules=alacrity&object=rope", "attack"),
        ("odds?rules=alacrity&object=rope&attack=4&witin=3", "witin"),
    ],
)
def test_bad_input_is_a_422_with_the_message(http, query, mention):
    response = http.get(f"/api/{query}")
    assert response.status_code == 422
    assert mention in response.json()["detail"]


def test_every_action_of_the_library_has_a_route():
    assert {*ACTIONS.values(), ImportSheet} == set(Action.__subclasses__())


def test_every_api_route_has_a_typed_schema(http):
    paths = http.get("/openapi.json").json()["paths"]
    for path, methods in paths.items():
        for method, route in methods.items() if path.startswith("/api/") else ():
            if "export" in path or (method, path) == ("get", "/api/backup"):
                continue  # It answers with a file.
            success = route["responses"].get("200") or route["responses"]["201"]
            assert "$ref" in json.dumps(success), path
    assert "Hit" in json.dumps(paths["/api/scenes/{scene}/hit"]["post"]["requestBody"])


def test_a_change_acts_on_the_scene_in_its_address(http, sunder):
    sunder("scene new Other -r alacrity")
    http.post(f"{SCENE}/hit", json={"name": "cell", "attack": "47", "by": "bron"})
    assert http.get(SCENE).json() == sunder.json("scene show --scene jail")
    assert http.get(SCENE).json()["objects"][0]["remaining"] == 6
    assert http.post("/api/scenes/9/next", json={}).status_code == 404


def test_a_mistyped_key_is_refused_not_ignored(http):
    response = http.post(f"{SCENE}/add", json={"object": "rope", "hiden": True})
    assert (response.status_code, "hiden" in response.text) == (422, True)


def test_a_retried_request_applies_a_hit_once(http):
    def hit(key):
        body = {"name": "outer", "attack": "40 sunder"}
        return http.post(f"{SCENE}/hit", json=body, headers={"Idempotency-Key": key}).json()

    with ThreadPoolExecutor(6) as pool:
        assert {answer["objects"][0]["remaining"] for answer in pool.map(hit, "aaaaaa")} == {11}
    assert hit("b")["objects"][0]["remaining"] == 10
    assert http.post(f"{SCENE}/next", json={}, headers={"Idempotency-Key": "a"}).status_code == 409


def test_a_stale_undo_is_refused(http, sunder):
    seen = http.get(SCENE).json()["revision"]
    sunder("scene next")
    assert http.post(f"{SCENE}/undo", json={"revision": seen}).status_code == 409
    assert http.post(f"{SCENE}/undo", json={"revision": seen + 1}).json()["round"] == 1


def test_exports_come_back_in(http):
    made = http.post("/api/scenes", json={"rules": "epic-path", "name": 'Zoë "a"; b/c'}).json()
    sheet = http.get(f"{SCENE}/export.csv").content
    added = http.post(f"/api/scenes/{made['id']}/import?filename=a.csv", content=sheet).json()
    assert len(added["objects"]) == 6
    export = http.get(f"/api/scenes/{made['id']}/export.json")
    assert re.fullmatch(
        r"attachment; filename\*=UTF-8''[\w%.]+", export.headers["content-disposition"]
    )
    assert http.post("/api/restore", content=export.content).status_code == 422
    assert http.post("/api/restore?name=Again", content=export.content).json()["objects"]


def test_bodies_and_uploads_are_capped(http):
    def chunks(size):
        yield from (b" " * 1000 for _ in range(size // 1000))

    as_json = {"Content-Type": "application/json"}
    assert http.post(f"{SCENE}/next", content=chunks(300_000), headers=as_json).status_code == 413
    sheet = b"object\nrope\n"
    assert http.post(f"{SCENE}/import?filename=a.csv", content=sheet + b"\n" * 300_000).is_success
    too_large = http.post(f"{SCENE}/import?filename=a.csv", content=sheet + b"\n" * 10**7)
    assert too_large.status_code == 413


@pytest.mark.parametrize(
    ("rules", "typed", "offered"),
    [
        ("pf1", "locked str", ["locked strong wooden door"]),
        ("epic-path", "mithral mana", ["mithral manacles", "mithral superior manacles"]),
        ("5e", "marble statu", ["marble statue"]),
        ("alacrity", "thi, si 9", ["thin stone wall, si 9", "thick stone wall, si 9"]),
    ],
)
def test_search_finishes_a_name_and_keeps_the_words_around_it(http, rules, typed, offered):
    found = http.get("/parts/find", params={"rules": rules, "typed": typed}).text
    assert re.findall(r'data-match="(.*?)"', found)[: len(offered)] == offered
    assert "error" not in found


def test_the_add_box_and_the_api_keep_a_count_in_the_phrase(http):
    asked = {"rules": "5e", "typed": "three chests", "box": "top"}
    assert "3 copies" in http.get("/parts/find", params=asked).text
    assert "3x large chest" in http.get("/parts/find", params=asked | {"pick": "size=large"}).text
    http.post("/api/scenes", json={"name": "Vault", "rules": "5e", "object": "three chests"})
    vault = next(each for each in http.get("/api/scenes").json() if each["name"] == "Vault")
    assert len(http.get(f"/api/scenes/{vault['id']}").json()["objects"]) == 3
