import json
import re

import jsonschema
import yaml
from openapi_spec_validator import validate

from fivedice.api.problems import PROBLEM_TYPES
from fivedice.web.interface import CONTRACT
from tests.support import ROOT


def test_the_committed_contract_is_the_one_served(client):
    committed = (ROOT / "openapi.yaml").read_text()
    assert client.get("/openapi.yaml").text == committed, "openapi.yaml is stale: run `make spec`"
    assert client.get("/openapi.json").json == yaml.safe_load(committed)


def test_it_is_valid_openapi():
    assert CONTRACT.document["openapi"] == "3.1.0"
    validate(CONTRACT.document)


def test_every_operation_is_described_and_has_an_example_that_succeeds():
    for path, item in CONTRACT.document["paths"].items():
        (operation,) = item.values()
        assert all(operation[key] for key in ("operationId", "summary", "description")), path
        (reply,) = operation["responses"]["200"]["content"].values()
        assert reply["examples"], path
        if "requestBody" in operation:
            request = next(iter(operation["requestBody"]["content"].values()))
            assert reply["examples"].keys() <= request["examples"].keys(), path


def test_every_problem_type_but_the_405_is_listed_somewhere():
    listed = set(re.findall(r"- `([a-z-]+)`: ", CONTRACT.yaml))
    assert listed == PROBLEM_TYPES.keys() - {"method-not-allowed"}


def test_the_docs_page(client):
    assert client.get("/").location == "docs"
    page = client.get("/docs", headers={"Host": "callers-text.test"})
    assert (page.status_code, page.mimetype) == (200, "text/html")
    assert "callers-text" not in page.text


def objects_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from objects_in(child)


def test_every_reply_has_examples_and_every_example_fits_its_schema():
    components = {"components": CONTRACT.document["components"]}
    for part in objects_in(CONTRACT.document):
        if "headers" in part and "content" in part:
            assert all(media.keys() & {"example", "examples"} for media in part["content"].values())
        if "schema" in part:
            values = [example["value"] for example in part.get("examples", {}).values()]
            for value in values + ([part["example"]] if "example" in part else []):
                jsonschema.Draft202012Validator(part["schema"] | components).validate(value)


def test_what_generators_would_trip_over():
    assert '"default"' not in json.dumps(CONTRACT.document["components"]["schemas"])
    for name in "Problem429", "Problem503", "ProblemBusy":
        assert "Retry-After" in CONTRACT.document["components"]["responses"][name]["headers"]


def test_a_missing_ruleset_is_not_described_as_a_missing_route():
    missing = CONTRACT.document["paths"]["/v1/rulesets/{id}"]["get"]["responses"]["404"]
    assert "`unknown-ruleset`" in missing["description"]
