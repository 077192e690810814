"""A batch pauses the garbage collector, and leaves it as it was."""

import gc
import json

import pytest

TURN = {"rolls": [1, 2, 3] * 5, "rerolls": [[1], [2]]}


def test_a_batch_is_not_searched_for_cycles(client):
    body, collections = json.dumps({"turns": [TURN] * 5000}), []
    gc.callbacks.append(count := lambda phase, _: collections.append(phase))
    try:
        assert client.post("/v1/turns/batch", data=body).status_code == 200
    finally:
        gc.callbacks.remove(count)
    assert collections.count("start") < 5  # there are over 100 without the pause


@pytest.mark.parametrize("turn", [TURN, {}], ids=["scored", "refused"])
def test_the_collector_is_left_as_it_was(client, turn):
    client.post("/v1/turns/batch", json={"turns": [turn]})
    assert gc.isenabled()
    gc.disable()
    try:
        client.post("/v1/turns/batch", json={"turns": [turn]})
        assert not gc.isenabled()
    finally:
        gc.enable()
