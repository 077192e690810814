"""How /, /play and /docs are served. These need no browser."""

import json
import re
from collections import Counter
from urllib.parse import urljoin

import pytest

from fivedice.api.service import Service
from fivedice.app import Catalogue
from fivedice.rulesets.language import Rules
from fivedice.web.play_page import FOLDER
from tests.support import problem

PREFIXED = "http://localhost/dice"
SWITCHES = json.loads((FOLDER / "house-rules.json").read_text())


def test_each_rule_stands_once(client):
    """Werkzeug's main branch refuses to start with two that match the same requests."""
    rules = Counter(
        (re.sub(r"\w+>", ">", rule.rule), method)
        for rule in client.application.url_map.iter_rules()
        for method in rule.methods
    )
    assert [rule for rule, count in rules.items() if count > 1] == []


@pytest.mark.parametrize("path", ["/docs", "/docs/", "/docs/index.html", "/play"])
def test_every_link_of_a_page_works_under_a_prefix(client, path):
    page = client.get(path, base_url=PREFIXED, buffered=True)
    links = re.findall(r'(?:href=|src=|url: )"([^"#]+)', page.text)
    assert len(links) >= 5
    for link in links:
        target = urljoin(PREFIXED + path, link)
        assert target.startswith(f"{PREFIXED}/")
        with client.get(target.removeprefix(PREFIXED), base_url=PREFIXED) as reply:
            assert reply.status_code == 200, link


@pytest.mark.parametrize(
    ("accept", "location"),
    [
        ("text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "play"),
        ("application/json, TEXT/HTML; charset=utf-8; q=0.1", "play"),
        ("*/*", "docs"),
        ("text/*", "docs"),
        ("application/json", "docs"),
        ("text/html;q=0, */*", "docs"),
        (";;,q=", "docs"),
        (None, "docs"),
    ],
)
def test_the_root_sends_only_browsers_to_the_page(client, accept, location):
    reply = client.get("/", headers={"Accept": accept} if accept else {})
    assert (reply.status_code, reply.location, reply.headers["Vary"]) == (302, location, "Accept")


@pytest.mark.parametrize("path", ["/play/", "/play/index.html"])
def test_the_page_has_one_address(client, path):
    assert urljoin(PREFIXED + path, client.get(path).location) == f"{PREFIXED}/play"


def test_the_policy_allows_nothing_inline_and_no_other_host(client):
    policy = client.get("/play", buffered=True).headers["Content-Security-Policy"]
    sources = {name: values for name, *values in map(str.split, policy.split(";"))}
    assert sources["default-src"] == ["'none'"]
    assert {value for values in sources.values() for value in values} == {"'none'", "'self'"}


def test_a_browser_checks_each_file_again_and_so_never_mixes_two_releases(client):
    script = client.get("/play/main.js", buffered=True)
    assert (script.mimetype, script.headers["Cache-Control"]) == ("text/javascript", "no-cache")
    headers = {"If-None-Match": script.headers["ETag"]}
    assert client.get("/play/main.js", headers=headers, buffered=True).status_code == 304


@pytest.mark.parametrize("name", ["none.js", "game", "%00", "../app.py", "x" * 300])
def test_a_file_that_the_page_lacks(client, name):
    problem(client.get(f"/play/{name}"), 404, "not-found")


def test_the_page_is_under_150_kb():
    sizes = [file.stat().st_size for file in FOLDER.rglob("*") if file.is_file()]
    assert 0 < sum(sizes) < 150_000


def test_no_script_knows_a_box_or_a_hand(definitions):
    """The service holds the rules, so the scripts have no need of these words."""
    boxes = [box for rules in definitions.values() for box in rules["boxes"]]
    words = {box[key] for box in boxes for key in ("id", "name")}
    found = {
        (file.name, word)
        for file in FOLDER.rglob("*.js")
        for word in words & set(re.findall(r'"([^"\n]*)"', file.read_text()))
    }
    assert found == {("today.js", "yahtzee")}  # where it is the id of a ruleset


@pytest.mark.parametrize("switch", SWITCHES, ids=lambda switch: switch["label"])
def test_each_house_rule_changes_each_ruleset_that_offers_it(switch):
    service = Service(Catalogue(), None)
    for ruleset in switch["rulesets"]:
        changed = service.find_ruleset(ruleset, Rules.model_validate(switch["rules"]))
        assert changed.fingerprint != service.find_ruleset(ruleset, None).fingerprint
