"""Installs the locked version of uv into a folder, with nothing but the standard library."""

import hashlib
import importlib.util
import os
import subprocess
import sys
import urllib.request
from pathlib import Path
from typing import Any


def locked(name: str) -> Any:
    try:
        import tomllib
    except ImportError:
        sys.exit("fivedice needs Python 3.11 or newer. Name one: make PYTHON=python3.11 ...")
    lock = tomllib.loads((Path(__file__).parents[1] / "uv.lock").read_text("utf-8"))
    return next(package for package in lock["package"] if package["name"] == name)


def fetch_pip(folder: Path) -> Path:
    wheel = locked("pip")["wheels"][0]
    with urllib.request.urlopen(wheel["url"], timeout=60) as reply:
        data = reply.read()
    if f"sha256:{hashlib.sha256(data).hexdigest()}" != wheel["hash"]:
        sys.exit(f"{wheel['url']} does not have the checksum that uv.lock gives.")
    (folder / "pip.whl").write_bytes(data)
    return folder / "pip.whl" / "pip"


def main(folder: Path) -> int:
    uv = f"uv=={locked('uv')['version']}"
    folder.mkdir(parents=True, exist_ok=True)
    # Debian and Ubuntu ship Python without pip.
    pip = ["-m", "pip"] if importlib.util.find_spec("pip") else [str(fetch_pip(folder))]
    # A plain folder will do for uv, and making a virtual environment with pip in it takes seconds.
    install = ["install", "--quiet", "--no-cache-dir", "--upgrade", "--target", str(folder), uv]
    settings = {
        "PIP_DISABLE_PIP_VERSION_CHECK": "true",
        "PIP_REQUIRE_VIRTUALENV": "false",
        "PIP_ROOT_USER_ACTION": "ignore",
        "PIP_USER": "false",
    }
    return subprocess.call([sys.executable, *pip, *install], env=os.environ | settings)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
