"""Replays every example in the committed contract."""

import httpx
import jsonschema
import pytest
import yaml

from tests.support import ROOT

CONTRACT = yaml.safe_load((ROOT / "openapi.yaml").read_text())
EXAMPLES = [
    pytest.param(path, method, status, name, id=f"{operation['operationId']} {name}")
    for path, item in CONTRACT["paths"].items()
    for method, operation in item.items()
    for status, response in operation["responses"].items()
    for media in response.get("content", {}).values()
    for name in media.get("examples", ())
]


def example(part, name):
    """An example's value, once it is shown to fit its schema."""
    value = part["examples"][name]["value"]
    jsonschema.validate(value, part["schema"] | {"components": CONTRACT["components"]})
    return value


@pytest.mark.parametrize(("path", "method", "status", "name"), EXAMPLES)
def test_an_example_is_what_the_service_answers(url, path, method, status, name):
    operation, request = CONTRACT["paths"][path][method], {"params": {}}
    for parameter in operation.get("parameters", ()):
        if parameter["in"] == "path":
            path = path.format(**{parameter["name"]: example(parameter, name)})
        elif name in parameter["examples"]:
            request["params"][parameter["name"]] = example(parameter, name)
    if "requestBody" in operation:
        label, media = next(iter(operation["requestBody"]["content"].items()))
        request["json" if "json" in label else "content"] = example(media, name)
        request["headers"] = {"Content-Type": label}

    reply = httpx.request(method, url + path, **request)

    ((label, media),) = operation["responses"][status]["content"].items()
    expected = example(media, name)
    assert (reply.status_code, reply.headers["Content-Type"].split(";")[0]) == (int(status), label)
    if name != "excerpt":
        assert (reply.json() if "json" in label else reply.text) == expected
    elif isinstance(expected, dict):
        assert expected.items() <= yaml.safe_load(reply.text).items()
    else:
        assert expected in reply.text


def test_the_deployment_serves_this_contract(url):
    assert httpx.get(f"{url}/openapi.json").json() == CONTRACT
