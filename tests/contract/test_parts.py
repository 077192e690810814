"""`--only`, for `fivedice openapi` and `fivedice contract`."""

import re

import pytest
import yaml
from click.testing import CliRunner
from openapi_spec_validator import validate

from fivedice.cli import main
from fivedice.web.interface import CONTRACT
from tests.contract.altered import contract, intercepted

TAGS = [tag["name"].lower().replace(" ", "-") for tag in CONTRACT.document["tags"]]


def part(*names):
    result = CliRunner().invoke(main, ["openapi", *(f"--only={name}" for name in names)])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.slow
@pytest.mark.parametrize("name", [*TAGS, *CONTRACT.paths])
def test_each_part_is_valid_and_has_only_the_components_that_it_needs(name):
    text = part(name)
    document = yaml.load(text, yaml.CSafeLoader)
    validate(document)
    components = {f"{kind}/{key}" for kind, own in document["components"].items() for key in own}
    assert components == set(re.findall(r"#/components/([\w/]+)", text))
    assert all(item == CONTRACT.document["paths"][path] for path, item in document["paths"].items())


def test_the_part_for_hands_and_turns_is_small():
    text = part("/v1/turns", "/v1/hands")
    assert list(yaml.safe_load(text)["paths"]) == ["/v1/hands", "/v1/turns"]
    assert len(text.encode()) < 25_000


def test_a_tag_stands_for_its_paths():
    assert part("bunko-poker") == part("/v1/bunko/hands", "/v1/bunko/games")


@pytest.mark.parametrize("command", [["openapi"], ["contract", "http://127.0.0.1:1"]])
@pytest.mark.parametrize("name", ["/v1", "Bunko-Poker", ""])
def test_an_unknown_part_lists_the_choices(command, name):
    result = CliRunner().invoke(main, [*command, "--only", name])
    assert result.exit_code == 2
    assert all(choice in result.stderr for choice in (*TAGS, *CONTRACT.paths))


@pytest.mark.slow
def test_no_other_path_is_sent_to_even_by_schemathesis():
    paths = set()
    with intercepted(lambda request: paths.add(request.path)) as url:
        result = contract(url, "--only", "/v1/hands/batch")
    assert "ok    Schemathesis" in result.stdout
    assert (result.exit_code, paths) == (0, {"/v1/hands/batch"})
