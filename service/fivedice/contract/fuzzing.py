"""Runs Schemathesis, with all its checks and our settings, if it is installed."""

import json
import subprocess
import sys
import tempfile
from copy import deepcopy
from importlib.util import find_spec
from pathlib import Path

from fivedice.schema.json_schema import Schema
from fivedice.web.interface import CONTRACT

NAME = "Schemathesis: generated requests, good and bad"


def is_installed() -> bool:
    return find_spec("schemathesis") is not None


def failure(url: str, *options: str) -> str | None:
    """Its report, if it finds a fault."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "openapi.json").write_text(json.dumps(_with_open_replies(CONTRACT.document)))
        config = Path(__file__).with_name("schemathesis.toml")
        command = [sys.executable, "-m", "schemathesis.cli", "--config-file", str(config), "run"]
        command += ["openapi.json", "--url", url, "--checks", "all", *options]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    return done.stdout + done.stderr if done.returncode else None


def _with_open_replies(contract: Schema) -> Schema:
    """A card has one schema, coming and going. One that a later release sends may gain fields."""
    contract = deepcopy(contract)
    schemas = contract["components"]["schemas"]
    for schema in schemas.values():
        is_reply = schema.get("additionalProperties") is not False
        if is_reply and "card" in schema.get("properties", ()):
            schema["properties"]["card"] = schemas["Card"] | {"additionalProperties": True}
    return contract
