"""One client's socket, which never blocks. It takes requests and sends replies, one at a time.

           first byte              whole request             reply ready
    IDLE ------------> RECEIVING ----------------> WAITING -------------> SENDING
     ^                     ^                                                 |
     |                     +------ keep-alive, and more has arrived ---------+
     +---------------------------- keep-alive, and nothing has --------------+
                                                                             |
    CLOSED <--- LINGERING <------- no keep-alive, and input is unread -------+
       ^                                                                     |
       +-------------------------- no keep-alive, and all input is read -----+

A new connection starts in RECEIVING. An error or a missed deadline closes it from any state.
"""

import os
import socket
import time
from contextlib import suppress
from email.utils import formatdate
from enum import Enum, auto
from functools import lru_cache
from typing import IO

from fivedice.api.problems import MalformedHttpError
from fivedice.server.parser import RequestParser
from fivedice.server.request import Request
from fivedice.server.spool import Budgets, Spool
from fivedice.server.wsgi import WsgiReply

# Reads are small unless a large body is known to follow, so that one client's flood of tiny chunks
# or requests cannot hold up the others.
_SMALL_BLOCK = 8192
_LARGE_BLOCK = 256 * 1024


class State(Enum):
    """Where a connection is in the diagram above."""

    IDLE = auto()  # between requests
    RECEIVING = auto()
    WAITING = auto()  # for the app, so no deadline runs
    SENDING = auto()
    # Discarding input. Closing with input unread would send a reset, which can lose the last reply.
    LINGERING = auto()
    CLOSED = auto()


IDLE, RECEIVING, WAITING, SENDING, LINGERING, CLOSED = State


class Connection:
    """The state of one client. Each method is given `now`, the time on the loop's clock."""

    def __init__(
        self, client: socket.socket, parser: RequestParser, budgets: Budgets, now: float
    ) -> None:
        # Per connection.
        self.socket = client
        self.parser = parser
        self.state = RECEIVING
        self.timer_start = now  # the current state's deadline counts from here
        self.watched_events = 0  # what the selector is asked to report
        self._budgets = budgets

        # Per request.
        self._last_full_read: float | None = None  # when a read last left bytes in the kernel

        # Per reply.
        self.last_send = now  # when sending was last tried
        self._keep_alive = True
        self._spool: Spool | None = None
        self._unsent: list[IO[bytes]] = []

    @property
    def has_headers(self) -> bool:
        """Whether a request is arriving, and lacks only some of its body."""
        return bool(self.parser.arriving and self.parser.arriving.environ)

    def was_reset(self) -> bool:
        """Whether the client has aborted. One that only shut down its own side wants its reply."""
        return self.socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR) != 0

    def receive(self, now: float) -> None:
        """Reads once from the socket, into the parser."""
        if self.state is LINGERING:
            if not self.socket.recv(_LARGE_BLOCK):
                self.state = CLOSED
            return
        size = min(self.parser.body_remaining + _SMALL_BLOCK, _LARGE_BLOCK)
        if data := self.socket.recv(size):
            self.parser.feed(data)
            is_full = len(data) == size
            if self.state is IDLE:
                self._enter(RECEIVING, now)
            elif is_full and self._last_full_read is not None:
                # These bytes were waiting for us, so that time is not counted against the client.
                self.timer_start = min(self.timer_start + now - self._last_full_read, now)
            self._last_full_read = now if is_full else None
        elif self.has_headers:
            self.parser.refuse(MalformedHttpError("The body broke off before its end."))
        else:
            self.state = CLOSED

    def next_request(self, now: float) -> Request | None:
        """The next whole request, if there is one. The connection then waits for its reply."""
        if request := self.parser.next_request():
            self.state = WAITING
        elif self.parser.awaits_continue:
            self.parser.awaits_continue = False
            self._start_sending(b"HTTP/1.1 100 Continue\r\n\r\n", b"", now)
        return request

    def send(self, reply: WsgiReply, keep_alive: bool, now: float) -> None:
        """Sends as much of the reply as the socket takes, and keeps the rest for `send_more`."""
        self._keep_alive = keep_alive
        if reply.file:
            self._unsent.append(reply.file)
        head = reply.head + _last_headers(int(time.time()), keep_alive)
        self._start_sending(head.encode("latin-1"), reply.body, now)

    def send_more(self, now: float) -> None:
        """Sends until the socket is full. Any progress restarts the client's deadline."""
        self.last_send = now
        size = _SMALL_BLOCK  # the socket may well be full still
        while self._unsent:
            file = self._unsent[0]
            if not (block := file.read(size)):
                self._unsent.pop(0).close()
                continue
            sent = 0
            with suppress(BlockingIOError):
                sent = self.socket.send(block)
                self.timer_start = now
            if sent < len(block):
                file.seek(sent - len(block), os.SEEK_CUR)
                return
            size = _LARGE_BLOCK
        self._finish_sending(now)

    def close(self) -> None:
        self.state = CLOSED
        if self._spool:
            self._spool.close()
        for file in self._unsent:
            file.close()
        self.parser.close()
        self.socket.close()

    def _enter(self, state: State, now: float) -> None:
        self.state = state
        self.timer_start = now

    def _start_sending(self, head: bytes, body: bytes, now: float) -> None:
        try:
            sent = self.socket.sendmsg((head, body))  # one system call, and no copy
        except BlockingIOError:
            sent = 0
        if sent < len(head) + len(body):
            self._spool = Spool(self._budgets)
            self._spool.write(head[sent:])
            self._spool.write(memoryview(body)[max(sent - len(head), 0) :])
            self._unsent.insert(0, self._spool.rewind())
        if self._unsent:
            self._enter(SENDING, now)
            self.last_send = now
        else:
            self._finish_sending(now)

    def _finish_sending(self, now: float) -> None:
        if self._spool:
            self._spool.close()
            self._spool = None
        if self._keep_alive:
            self._enter(IDLE if self.parser.is_drained else RECEIVING, now)
        elif self.parser.is_drained:
            self.state = CLOSED
        else:
            self._enter(LINGERING, now)
            self.parser.close()
            self.socket.shutdown(socket.SHUT_WR)


@lru_cache(maxsize=2)
def _last_headers(second: int, keep_alive: bool) -> str:
    connection = "keep-alive" if keep_alive else "close"
    return f"Date: {formatdate(second, usegmt=True)}\r\nConnection: {connection}\r\n\r\n"
