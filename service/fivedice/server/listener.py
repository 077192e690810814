"""Opens the listening socket before gunicorn can, so that each failure gets a clear message."""

import errno
import socket

from gunicorn import systemd

from fivedice.wording import quote

BACKLOG = 4096


class StartupError(Exception):
    """The settings or the machine keep the service from starting. The message gives the fix."""


def open_listener(host: str, port: int) -> socket.socket:
    """The socket that systemd has passed to this process, or else a new one on this address."""
    try:
        passed = systemd.listen_fds()
    except ValueError:
        raise StartupError("LISTEN_FDS and LISTEN_PID must be numbers. Unset them.") from None
    return _inherit(passed) if passed else _bind(host, port)


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _inherit(count: int) -> socket.socket:
    error = StartupError(
        "With LISTEN_FDS, fivedice takes exactly one listening TCP socket. Give the socket unit "
        "a single ListenStream with a port, and Accept=no."
    )
    try:
        listener = socket.socket(fileno=systemd.SD_LISTEN_FDS_START)
    except OSError:
        raise error from None
    is_tcp = listener.family != socket.AF_UNIX and listener.type == socket.SOCK_STREAM
    if count > 1 or not (is_tcp and listener.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN)):
        listener.close()
        raise error
    return listener


def _bind(host: str, port: int) -> socket.socket:
    try:
        addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(addresses, key=lambda found: found[0] != socket.AF_INET)
        both_versions = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
        return socket.create_server(
            address, family=family, backlog=BACKLOG, dualstack_ipv6=both_versions
        )
    except (OSError, UnicodeError) as error:
        fixes: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is already in use. Stop what is using it, or choose "
            "another with --port or FIVEDICE_PORT.",
            errno.EACCES: f"This user may not listen on port {port}. Choose one above 1023 "
            "with --port or FIVEDICE_PORT.",
        }
        otherwise = (
            f"Cannot listen on {quote(host)}. Set --host or FIVEDICE_HOST to an address of this "
            "machine, such as 127.0.0.1, or 0.0.0.0 for all."
        )
        raise StartupError(fixes.get(getattr(error, "errno", None), otherwise)) from None
