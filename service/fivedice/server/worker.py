"""A gunicorn worker that gives each connection a greenlet, and closes those that stall."""

import os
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
IDLE_SECONDS = 75
# When stopping or full. A client in full flow sends again well within this, and is told to close.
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
        now = time.monotonic()
        idle = IDLE_SECONDS if self.alive and not self._pool.full() else _HURRIED_IDLE_SECONDS
        for connection, greenlet in self._connections.items():
            if connection.overdue(now, idle):
                greenlet.kill(Stalled, block=False)
        gevent.sleep(_TICK)
