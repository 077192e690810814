"""How /, /play and /docs are served. These need no browser."""

import gzip
import mimetypes
import os
import re
from collections import Counter
from urllib.parse import urljoin

import pytest

from fivedice.web.play_page import FOLDER
from fivedice.web.static_files import send_file
from tests.support import problem

PREFIXED = "http://localhost/dice"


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


def test_files_are_kept_for_good_under_their_release_and_no_other(client):
    page = client.get("/play")
    script = re.search(r'src="(play/(\w+)/main.js)"', page.text)
    assert page.headers["Cache-Control"] == "no-cache"
    assert client.get("/play", headers={"If-None-Match": page.headers["ETag"]}).status_code == 304
    assert "immutable" in client.get(f"/{script[1]}").headers["Cache-Control"]
    assert script[2] in client.get("/play/worker.js").text
    problem(client.get(f"/play/{'0' * len(script[2])}/main.js"), 404, "not-found")


def test_files_are_compressed_only_for_those_who_ask(client):
    plain = client.get("/play/main.js", headers={"Accept-Encoding": "gzip;q=0"})
    packed = client.get("/play/main.js", headers={"Accept-Encoding": "br, gzip"})
    assert gzip.decompress(packed.data) == plain.data == (FOLDER / "main.js").read_bytes()
    assert (packed.content_encoding, packed.headers["Vary"]) == ("gzip", "Accept-Encoding")
    assert packed.headers["ETag"] != plain.headers["ETag"]


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/play/ui/dom.js", "text/javascript"),
        ("/play/styles/base.css", "text/css"),
        ("/play/app.webmanifest", "application/manifest+json"),
        ("/docs/swagger-ui-standalone-preset.js", "text/javascript"),
    ],
)
def test_media_types_do_not_come_from_the_system(client, monkeypatch, path, media_type):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    assert client.get(path).mimetype == media_type


def test_an_etag_follows_the_contents_and_not_the_time_or_place(client, tmp_path):
    def etag(release, content):
        (tmp_path / release).mkdir()
        (tmp_path / release / "a.js").write_text(content)
        os.utime(tmp_path / release / "a.js", (0, 0))
        with client.application.test_request_context():
            return send_file(tmp_path / release, "a.js").headers["ETag"]

    assert etag("first", "one") == etag("second", "one") != etag("third", "two")


@pytest.mark.parametrize("name", ["none.js", "game", "%00", "../app.py", "x" * 300])
def test_a_file_that_the_page_lacks(client, name):
    problem(client.get(f"/play/{name}"), 404, "not-found")


def test_no_script_knows_a_box_or_a_hand(definitions):
    """The service holds the rules, so the scripts have no need of these words."""
    boxes = [box for rules in definitions.values() for box in rules["boxes"]]
    words = {box[key] for box in boxes for key in ("id", "name")}
    found = {
        (file.name, word)
        for file in FOLDER.rglob("*.js")
        if file.name != "built-in.js"  # which holds the changes to send, and no rule
        for word in words & set(re.findall(r'"([^"\n]*)"', file.read_text()))
    }
    assert found == {("today.js", "yahtzee")}  # where it is the id of a ruleset
