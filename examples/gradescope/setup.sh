#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image. It installs the wheel that is beside it.
set -euo pipefail

apt-get update
apt-get install --yes default-jdk-headless python3-venv

# The image's own Python may be older than 3.11, and uv fetches a newer one.
python3 -m venv /opt/uv
/opt/uv/bin/pip install uv
/opt/uv/bin/uv venv --python '>=3.11' /opt/fivedice
/opt/uv/bin/uv pip install --python /opt/fivedice /autograder/source/fivedice-*.whl
