"""Runs Schemathesis, with all its checks and our settings, if it is installed."""

import json
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from fivedice.schema.json_schema import Schema, resolve
from fivedice.web.interface import CONTRACT

NAME = "Schemathesis: generated requests, good and bad"

_CLOSING_KEYWORDS = "additionalProperties", "maxProperties"


def is_installed() -> bool:
    """Whether Schemathesis, which is an optional dependency, can be run."""
    return find_spec("schemathesis") is not None


def failure(url: str, *options: str) -> str | None:
    """Runs Schemathesis against a URL. Returns its report if it fails, and otherwise None."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "openapi.json").write_text(json.dumps(_with_open_replies(CONTRACT.document)))
        config = Path(__file__).with_name("schemathesis.toml")
        command = [sys.executable, "-m", "schemathesis.cli", "--config-file", str(config), "run"]
        command += ["openapi.json", "--url", url, "--checks", "all", *options]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    return done.stdout + done.stderr if done.returncode else None


def _with_open_replies(contract: Schema) -> Schema:
    """A copy of the contract in which every object of a reply may have further fields.

    Cards, turns and actions have one schema for requests and replies, and a request's schema
    forbids unknown fields. A later release may add some, and must still pass.
    """
    components = contract["components"]
    named = components["schemas"]

    def opened(part: Any) -> Any:
        if isinstance(part, list):
            return [opened(item) for item in part]
        if not isinstance(part, dict):
            return part
        if _is_closed(referenced := resolve(part, named)):
            part = {key: value for key, value in referenced.items() if key not in _CLOSING_KEYWORDS}
        return {key: opened(value) for key, value in part.items()}

    schemas = {name: s if _is_closed(s) else opened(s) for name, s in named.items()}
    return contract | {"components": components | {"schemas": schemas}}


def _is_closed(schema: Schema) -> bool:
    """Whether it forbids unknown fields, as only the schemas of requests do."""
    return schema.get("additionalProperties") is False
