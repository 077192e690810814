"""Runs Schemathesis, with all its checks and our settings, if it is installed."""

import json
import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from fivedice.contract.headers import HEADERS_VARIABLE, Headers, without_secrets
from fivedice.schema.json_schema import Schema, resolve
from fivedice.web.interface import CONTRACT
from fivedice.web.openapi import Contract

NAME = "Schemathesis: generated requests, good and bad"


def is_installed() -> bool:
    """Whether Schemathesis, which is an optional dependency, can be run."""
    return find_spec("schemathesis") is not None


def failure(
    url: str,
    *options: str,
    contract: Contract = CONTRACT,
    headers: Headers | None = None,
    exact: bool = False,
) -> str | None:
    """Runs Schemathesis against a URL. Returns its report if it fails, and otherwise None.

    A later release may accept more than this one. With `exact`, the deployment must instead refuse
    every request that this release's schema refuses.
    """
    headers = headers or {}
    config = Path(__file__).with_name("schemathesis.toml")
    command = [sys.executable, "-m", "schemathesis.cli", "--config-file", str(config), "run"]
    command += ["openapi.json", "--url", url, "--checks", "all", *options]
    if not exact:
        command += ["--exclude-checks", "unsupported_method,allow_header_conformance"]
    if headers:
        command += ["--output-truncate", "false"]  # we could not hide half of a secret
    env = os.environ | {  # for `hooks`
        HEADERS_VARIABLE: "\n".join(f"{name}: {value}" for name, value in headers.items()),
        "FIVEDICE_CONTRACT_EXACT": "1" if exact else "",
        "FIVEDICE_CONTRACT_IS_PART": "1" if contract.paths != CONTRACT.paths else "",
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "openapi.json").write_text(json.dumps(_with_open_replies(contract.document)))
        done = subprocess.run(
            command, cwd=folder, env=env, capture_output=True, text=True, errors="replace"
        )
    return without_secrets(done.stdout + done.stderr, headers) if done.returncode else None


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
            part = referenced | {"additionalProperties": True}
        return {key: opened(value) for key, value in part.items() if key != "maxProperties"}

    schemas = {name: s if _is_closed(s) else opened(s) for name, s in named.items()}
    return contract | {"components": components | {"schemas": schemas}}


def _is_closed(schema: Schema) -> bool:
    """Whether it forbids unknown fields, as only the schemas of requests do."""
    return schema.get("additionalProperties") is False
