"""How /, /play and /docs are served. These need no browser."""

import re
from collections import Counter
from urllib.parse import urljoin

import pytest

PREFIXED = "http://localhost/dice"


def test_each_rule_stands_once(client):
    """Werkzeug's main branch refuses to start with two that match the same requests."""
    rules = Counter(
        (re.sub(r"\w+>", ">", rule.rule), method)
        for rule in client.application.url_map.iter_rules()
        for method in rule.methods
    )
    assert [rule for rule, count in rules.items() if count > 1] == []


@pytest.mark.parametrize("path", ["/docs", "/docs/", "/docs/index.html"])
def test_every_link_of_a_page_works_under_a_prefix(client, path):
    page = client.get(path, base_url=PREFIXED, buffered=True)
    links = re.findall(r'(?:href=|src=|url: )"([^"#]+)', page.text)
    assert len(links) >= 5
    for link in links:
        target = urljoin(PREFIXED + path, link)
        assert target.startswith(f"{PREFIXED}/")
        with client.get(target.removeprefix(PREFIXED), base_url=PREFIXED) as reply:
            assert reply.status_code == 200, link
