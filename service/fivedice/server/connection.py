"""One client's socket: requests in, answers out, one at a time. It never blocks."""

import os
import socket
import time
from email.utils import formatdate
from enum import Enum, auto
from functools import lru_cache
from typing import IO

from fivedice.api.problem_types import MALFORMED_HTTP
from fivedice.api.problems import ProblemError
from fivedice.server.reader import Reader
from fivedice.server.request import Request
from fivedice.server.spool import Budgets, Spool
from fivedice.server.wsgi import Answer

# Small, so that a flood of tiny chunks or requests is parsed between other clients' turns.
_SMALL_READ = 8192
_LARGE_READ = 256 * 1024


class Phase(Enum):
    IDLE = auto()  # between requests
    RECEIVING = auto()
    WAITING = auto()  # for us, so no deadline runs
    SENDING = auto()
    LINGERING = auto()  # closing with input unread would reset it, and might lose the last reply
    OVER = auto()


IDLE, RECEIVING, WAITING, SENDING, LINGERING, OVER = Phase


class Connection:
    def __init__(self, client: socket.socket, reader: Reader, budgets: Budgets, now: float) -> None:
        self.socket, self.reader = client, reader
        self.phase, self.since = RECEIVING, now
        self.watched = 0  # the events that the selector reports
        self._budgets = budgets
        self._keep_alive = True
        self._behind_since: float | None = None  # when a read last left bytes unread
        self._spool: Spool | None = None
        self._unsent: list[IO[bytes]] = []

    def receive(self, now: float) -> None:
        lingering = self.phase is LINGERING
        size = (
            _LARGE_READ if lingering else min(self.reader.body_to_come + _SMALL_READ, _LARGE_READ)
        )
        data = self.socket.recv(size)
        if data and not lingering:
            self.reader.feed(data)
            if self.phase is IDLE:
                self.phase, self.since = RECEIVING, now
            elif self._behind_since is not None and len(data) == size:  # they waited for us
                self.since = min(self.since + now - self._behind_since, now)
            self._behind_since = now if len(data) == size else None
        elif self.has_headers:
            self.reader.refuse(ProblemError(MALFORMED_HTTP, "The body broke off before its end."))
        elif not data:
            self.phase = OVER

    @property
    def has_headers(self) -> bool:
        """Whether a request is arriving, and lacks only some of its body."""
        return bool(self.reader.arriving and self.reader.arriving.environ)

    def take(self, now: float) -> Request | None:
        if request := self.reader.take():
            self.phase = WAITING
        elif self.reader.awaits_continue:
            self.reader.awaits_continue = False
            self._send(b"HTTP/1.1 100 Continue\r\n\r\n", b"", now)
        return request

    def send(self, answer: Answer, keep_alive: bool, now: float) -> None:
        self._keep_alive = keep_alive
        if answer.file:
            self._unsent.append(answer.file)
        head = answer.head + _last_headers(int(time.time()), keep_alive)
        self._send(head.encode("latin-1"), answer.body, now)

    def _send(self, head: bytes, body: bytes, now: float) -> None:
        self.phase, self.since = SENDING, now
        try:
            sent = self.socket.sendmsg((head, body))  # one system call, and no copy
        except BlockingIOError:
            sent = 0
        if sent < len(head) + len(body):
            self._spool = Spool(self._budgets)
            self._spool.write(head[sent:])
            self._spool.write(memoryview(body)[max(sent - len(head), 0) :])
            self._unsent.insert(0, self._spool.rewind())
        elif not self._unsent:
            self._sent(now)

    def send_more(self, now: float) -> None:
        file = self._unsent[0]
        if not (chunk := file.read(_LARGE_READ)):
            self._unsent.pop(0).close()
            if not self._unsent:
                self._sent(now)
            return
        sent = 0
        try:
            sent = self.socket.send(chunk)
        finally:
            file.seek(sent - len(chunk), os.SEEK_CUR)

    def _sent(self, now: float) -> None:
        if self._spool:
            self._spool.close()
            self._spool = None
        self.since = now
        if self._keep_alive:
            self.phase = IDLE if self.reader.at_rest else RECEIVING
        elif self.reader.at_rest:
            self.phase = OVER
        else:
            self.phase = LINGERING
            self.reader.close()
            self.socket.shutdown(socket.SHUT_WR)

    def close(self) -> None:
        self.phase = OVER
        if self._spool:
            self._spool.close()
        for file in self._unsent:
            file.close()
        self.reader.close()
        self.socket.close()


@lru_cache(maxsize=2)
def _last_headers(second: int, keep_alive: bool) -> str:
    connection = "keep-alive" if keep_alive else "close"
    return f"Date: {formatdate(second, usegmt=True)}\r\nConnection: {connection}\r\n\r\n"
