"""How a route's arguments are read from a request, and how they are described."""

import codecs
import json
import re

import pytest

SCENE = "/api/scenes/1"
AS_JSON = {"Content-Type": "application/json; charset=utf-8"}


@pytest.mark.parametrize(
    ("path", "mention"),
    [
        ("/api/show?rules=5e", "object: This is required"),
        ("/api/show?rules=5e&object=rope&objet=door", "objet"),
        ("/api/hit?rules=5e&object=rope&attack=1&seed=x", "seed"),
        (f"{SCENE}/log?last=0", "last"),
        (f"{SCENE}/export.pdf", "format"),
    ],
)
def test_a_bad_query_or_path_is_refused_by_name(http, path, mention):
    response = http.get(path)
    assert (response.status_code, mention in response.json()["detail"]) == (422, True)


def test_a_query_has_lists_numbers_and_names_that_python_reserves(http):
    hits = "/api/hit?rules=alacrity&object=statue&attack=4d10&attack=9&seed="
    assert len(http.get(f"{hits}7").json()["hits"]) == 2
    assert http.get(f"{hits}007").json() == http.get(f"{hits}7").json()
    odds = {"rules": "alacrity", "object": "iron door", "attack": "4d10", "or": "pick 60%"}
    assert len(http.get("/api/odds", params=odds).json()["alternatives"]) == 1


@pytest.mark.parametrize(("force", "status"), [("True", 201), ("yes", 201), ("0", 422), ("x", 422)])
def test_a_truth_value_has_its_usual_spellings(http, store, force, status):
    store.campaigns.new("Coast", "5e")
    file = store.campaigns.export("Coast")
    assert http.post(f"/api/campaigns/import?force={force}", content=file).status_code == status


def test_a_query_cannot_stand_in_for_the_path(http):
    assert http.get(f"{SCENE}?scene=9").json()["id"] == 1


def test_a_body_must_say_that_it_is_json_and_may_have_a_byte_order_mark(http):
    as_text = {"Content-Type": "text/plain"}
    assert http.post(f"{SCENE}/next", content="{}", headers=as_text).status_code == 422
    marked = codecs.BOM_UTF8 + b"{}"
    assert http.post(f"{SCENE}/next", content=marked, headers=AS_JSON).is_success
    assert http.get(SCENE).json()["round"] == 2


def test_the_schema_is_whole_and_has_what_a_route_depends_on(http):
    document = http.get("/openapi.json").json()
    named = re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document))
    assert set(named) == document["components"]["schemas"].keys()
    hit = document["paths"]["/api/scenes/{scene}/hit"]["post"]
    places = {each["name"]: (each["in"], each["required"]) for each in hit["parameters"]}
    assert places["scene"] == ("path", True)
    assert places["Idempotency-Key"] == ("header", False)
    assert hit["security"]
    assert "security" not in document["paths"]["/api/players"]["get"]
