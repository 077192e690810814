"""A gunicorn worker that gives each connection a greenlet, and closes those that stall."""

import os
import signal
import socket
import time
from typing import Any

import gevent
import gevent.socket
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.workers import base

from fivedice.server.connection import Connection, Stalled

_TICK = 0.25
# Clients and proxies commonly drop an idle connection at 60 s; better that they close than we.
_IDLE_SECONDS = 75
# Closing an idle connection can cross with its next request. So a worker that is leaving waits a
# little for that request, and tells the client in its reply: longer if the service goes on.
_REPLACED_IDLE_SECONDS = 5
_HURRIED_IDLE_SECONDS = 1


class _Remembered:
    """gunicorn looks a setting up afresh at each use, and its parser uses many a request."""

    def __init__(self, config: Any) -> None:
        self._config = config

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, value := getattr(self._config, name))
        return value


class Worker(base.Worker):
    def run(self) -> None:
        self._replaced = False
        signal.signal(signal.SIGHUP, lambda *_: setattr(self, "_replaced", True))
        signal.pthread_sigmask(signal.SIG_SETMASK, ())  # the master held them back for the fork
        self.parser_settings = _Remembered(self.cfg)
        self._connections: dict[Connection, Any] = {}
        self._pool = Pool(self.cfg.worker_connections)
        (listener,) = self.sockets
        own = gevent.socket.socket(fileno=listener.detach())
        own.setblocking(False)
        server = StreamServer(own, handle=self._converse, spawn=self._pool)
        server.start()
        while self.alive and self.ppid == os.getppid():
            self._tick()
        self.alive = False
        # Clients in the listen queue may have sent whole requests, which closing would reset.
        while not self._pool.full() and (waiting := server.do_read()):
            server.do_handle(*waiting)
        server.close()
        while self._pool:
            self._tick()

    def _converse(self, client: socket.socket, address: tuple[str, int]) -> None:
        connection = Connection(client, address, self)
        self._connections[connection] = gevent.getcurrent()
        try:
            connection.converse()
        finally:
            del self._connections[connection]

    def _tick(self) -> None:
        """One sweep for every deadline costs less than a timer for each request."""
        self.notify()
        now, idle = time.monotonic(), self._idle_seconds()
        for connection, greenlet in self._connections.items():
            if connection.overdue(now, idle):
                greenlet.kill(Stalled, block=False)
        gevent.sleep(_TICK)

    def _idle_seconds(self) -> int:
        if self.alive:
            return _HURRIED_IDLE_SECONDS if self._pool.full() else _IDLE_SECONDS
        return _REPLACED_IDLE_SECONDS if self._replaced else _HURRIED_IDLE_SECONDS
