"""Makes one recorded call: an HTTP request, or a command."""

import base64
import json
import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from tests.servers import serving
from tests.solved import link_built_in_tables
from tests.support import ROOT


@contextmanager
def serving_house_rules(program):
    """A server that also has the recorded ruleset file, solved as an operator would solve it."""
    rulesets = Path(__file__).with_name("rulesets")
    with tempfile.TemporaryDirectory() as cache:
        env = {"FIVEDICE_CACHE_DIR": str(link_built_in_tables(Path(cache)))}
        solve = [program, "solve", "--all", "--rulesets", rulesets]
        subprocess.run(solve, check=True, capture_output=True, env=os.environ | env)
        with serving("--rulesets", rulesets, program=[program], env=env) as server:
            yield server


def ask(client, call):
    """What a caller can rely on in the reply to a request."""
    method, path = call["request"].split()
    body = json.dumps(call["json"]) if "json" in call else call.get("text", "")
    content = base64.b64decode(call["base64"]) if "base64" in call else body.encode()
    reply = client.request(method, path, content=content, headers=call.get("headers"))
    label = reply.headers["Content-Type"]
    seen = {"status": reply.status_code, "type": label}
    if "Allow" in reply.headers:
        seen["allow"] = reply.headers["Allow"]
    if "Location" in reply.headers:
        seen["leads_to"] = urljoin(path, reply.headers["Location"])
    if "X-Request-Id" in call.get("headers", ()):
        seen["id"] = reply.headers["X-Request-Id"]
    if "holds" in call:  # a page or a document, of which only some parts are promised
        return seen | {"lacks": [part for part in call["holds"] if part not in reply.text]}
    return seen | {"body": reply.json() if "json" in label else reply.text}


def run(program, call):
    done = subprocess.run(
        [program, *call["command"].split()],
        input=call.get("typed", ""),
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    if "holds" in call:
        lacks = [part for part in call["holds"] if part not in done.stdout]
        return {"status": done.returncode, "lacks": lacks}
    return {"status": done.returncode, "output": done.stdout}
