"""Bodies of the wrong media type."""

import pytest

from tests.support import problem


@pytest.mark.parametrize("path", ["/v1/verdict", "/v1/verdicts"])
def test_json_for_a_text_route_is_pointed_to_the_json_routes(client, path):
    reply = client.post(path, json={"dice": [1, 2, 3, 4, 5]})
    detail = problem(reply, 415, "unsupported-media-type")["detail"]
    assert "/v1/hands" in detail
    assert "/v1/turns" in detail
