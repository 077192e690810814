"""Tests that call a real fivedice server, by hand and through a generated client."""

import re
import subprocess
import sys
from collections.abc import Iterator

import httpx
import pytest
from fivedice_client import Client
from fivedice_client.api.one_turn_yahtzee import score_hand
from fivedice_client.models import HandRequest


@pytest.fixture(scope="session")
def url() -> Iterator[str]:
    flags = ["--port", "0", "--workers", "1", "--no-access-log"]
    command = [sys.executable, "-m", "fivedice", "serve", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            lines = server.stderr or ()
            addresses = (re.search(r"serving on (\S+)", line) for line in lines)
            yield next(filter(None, addresses))[1]
        finally:
            server.terminate()


def test_by_hand(url: str) -> None:
    assert httpx.post(f"{url}/v1/hands", json={"dice": [5, 3, 5, 3, 3]}).json()["points"] == 25


def test_with_a_generated_client(url: str) -> None:
    with Client(url) as client:
        verdict = score_hand.sync(client=client, body=HandRequest(dice=[5, 3, 5, 3, 3]))
    assert verdict.name == "Full house"
