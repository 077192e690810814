import json

import pytest

from fivedice.api.plain_batch import read_plain_batch

HANDS = [[5, 3, 5, 3, 3], [1, 2, 3, 4, 6]]


@pytest.mark.parametrize("style", [{}, {"indent": "\t"}, {"separators": (",", ":")}])
def test_the_usual_spellings_are_recognised(style):
    assert read_plain_batch(json.dumps({"hands": HANDS}, **style).encode(), 2).tolist() == HANDS


def test_after_any_one_edit_it_accepts_only_what_json_reads_alike():
    body, accepted = json.dumps({"hands": HANDS}).encode(), 0
    for place in range(len(body) + 1):
        for byte in [b"", *(bytes([code]) for code in range(256))]:
            for edited in (body[:place] + byte + body[place + cut :] for cut in (0, 1)):
                if (hands := read_plain_batch(edited, 2)) is not None:
                    assert json.dumps(json.loads(edited)) == json.dumps({"hands": hands.tolist()})
                    assert set(hands.ravel()) <= {1, 2, 3, 4, 5, 6}
                    accepted += 1
    assert accepted > 100


def test_the_route_answers_the_same_bytes_either_way(client):
    plain = json.dumps({"hands": HANDS})
    unusual = plain.replace("6", "6.0")
    assert read_plain_batch(unusual.encode(), 2) is None
    replies = [client.post("/v1/hands/batch", data=body) for body in (plain, unusual)]
    assert replies[0].status_code == 200
    assert replies[0].data == replies[1].data


def test_the_route_uses_it(ask, monkeypatch):
    monkeypatch.delattr("fivedice.web.views.parse_json")
    assert [result["points"] for result in ask("hands/batch", {"hands": HANDS})["results"]] == [
        25,
        30,
    ]
