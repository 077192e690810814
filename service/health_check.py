"""The image's health check. It exits with 0 if `fivedice serve` answers where it was told to.

It runs every few seconds, so it imports nothing from fivedice.
"""

import os
import sys
from http.client import HTTPConnection, HTTPException

host = os.environ.get("FIVEDICE_HOST", "")
if host in ("", "0.0.0.0", "::"):
    # A server on "::" takes IPv4 too, and many containers have no ::1.
    host = "127.0.0.1"

port = os.environ.get("FIVEDICE_PORT", "")
# Kubernetes sets the variable to such an address if a Service is named fivedice.
if not port or port.startswith(("tcp://", "udp://", "sctp://")):
    port = "8000"

try:
    connection = HTTPConnection(host, int(port), timeout=4)
    connection.request("GET", "/healthz")
    status = connection.getresponse().status
except (OSError, HTTPException, ValueError) as error:
    sys.exit(f"No answer from {host}, port {port}: {error}")
if status != 200:
    sys.exit(f"/healthz answered with status {status}.")
