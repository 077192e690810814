"""The event loop of a worker. It serves in rounds.

A round reads whatever is ready, answers at most one request of each connection, logs and counts
those together, and then sends the answers. Doing like things together keeps the CPU's caches warm.
"""

import errno
import logging
import socket
import time
from collections import deque
from contextlib import suppress
from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector
from wsgiref.types import WSGIApplication

from fivedice.api.problem_types import MALFORMED_HTTP
from fivedice.api.problems import ProblemError
from fivedice.server.connection import IDLE, OVER, RECEIVING, SENDING, WAITING, Connection
from fivedice.server.reader import Reader
from fivedice.server.request import Request
from fivedice.server.slow_lane import SlowLane
from fivedice.server.spool import UNMETERED_BYTES, Budgets, NoRoomError
from fivedice.server.wsgi import Answer, answer, shared_environ
from fivedice.telemetry.recorder import BatchedRecorder
from fivedice.web.routing import Routes

TICK_SECONDS = 0.25
# For a request to arrive whole, and again for its reply to be taken.
DEADLINE_SECONDS = 10
_ROUND_SECONDS = 0.005

_log = logging.getLogger(__name__)


class Loop:
    def __init__(
        self,
        listener: socket.socket,
        app: WSGIApplication,
        routes: Routes,
        recorder: BatchedRecorder,
        capacity: int,
    ) -> None:
        self.connections: set[Connection] = set()
        # The clients' clock. It leaves out the time when we were stalled and could not hear them.
        self.now = 0.0
        self._read_clock = time.monotonic()
        self._listener, self._listening, self._leaving = listener, False, False
        self._app, self._routes, self._recorder, self._capacity = app, routes, recorder, capacity
        self._environ = shared_environ(recorder, listener.getsockname()[:2])
        self._budgets = Budgets()
        self._short: deque[tuple[Connection, Request]] = deque()
        self._lane = SlowLane(app, self._wake)
        self._selector = DefaultSelector()
        self.doorbell, self._bell = socket.socketpair()  # a byte written here ends the wait
        for own in listener, self.doorbell, self._bell:
            own.setblocking(False)
        self._selector.register(self._bell, EVENT_READ)
        self._listen(True)

    @property
    def full(self) -> bool:
        return not self._listening

    def play_round(self) -> None:
        events = self._selector.select(0 if self._short else TICK_SECONDS)
        clock = time.monotonic()
        self.now += min(clock - self._read_clock, 2 * TICK_SECONDS)
        self._read_clock = clock
        for key, _ in events:
            if key.data:
                self._attend(key.data)
            elif key.fileobj is self._listener:
                self._accept()
            else:
                self._bell.recv(4096)

        answers = []
        end = time.monotonic() + _ROUND_SECONDS
        while self._short and time.monotonic() < end:
            connection, request = self._short.popleft()
            answers.append((connection, request, answer(self._app, request)))
        answers += self._lane.advance()
        try:
            self._recorder.flush()
        except Exception:
            _log.exception("Could not log or count some requests")
        for connection, request, reply in answers:
            request.close()
            self._attend(connection, reply, request.keep_alive and not self._leaving)

    def sweep(self, idle_seconds: float) -> None:
        """Closes what is overdue. One sweep costs less than a timer for each request."""
        for connection in list(self.connections):
            allowed = idle_seconds if connection.phase is IDLE else DEADLINE_SECONDS
            if connection.phase is not WAITING and self.now - connection.since > allowed:
                if connection.phase is RECEIVING and connection.has_headers:
                    self._log_timeout(connection)
                self._close(connection)
        self._listen(len(self.connections) < self._capacity)

    def stop_accepting(self) -> None:
        self._accept()  # clients in the listen queue may have sent whole requests
        self._leaving = True
        self._listen(False)
        self._listener.close()

    def close(self) -> None:
        for connection in list(self.connections):
            self._close(connection)
        for own in self._selector, self.doorbell, self._bell:
            own.close()

    def _accept(self) -> None:
        while len(self.connections) < self._capacity:
            try:
                client, address = self._listener.accept()
            except OSError as error:
                if error.errno in (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM):
                    break
                return  # nobody else is waiting, or this client has left already
            client.setblocking(False)
            environ = self._environ | {"REMOTE_ADDR": address[0]}
            reader = Reader(environ, self._routes.body_limits, self._budgets)
            connection = Connection(client, reader, self._budgets, self.now)
            self.connections.add(connection)
            self._watch(connection, EVENT_READ)
        self._listen(False)

    def _attend(
        self, connection: Connection, reply: Answer | None = None, keep_alive: bool = False
    ) -> None:
        """Takes one connection a step on. Whatever goes wrong ends that connection alone."""
        try:
            if reply:
                connection.send(reply, keep_alive, self.now)
            elif connection.phase is SENDING:
                connection.send_more(self.now)
            elif connection.phase is WAITING:  # it has sent ahead, and the kernel can hold that
                self._watch(connection, 0)
            else:
                connection.receive(self.now)
            if connection.phase is RECEIVING and (request := connection.take(self.now)):
                self._queue(connection, request)
        except BlockingIOError:
            pass
        except (OSError, NoRoomError):
            connection.phase = OVER
        except Exception:
            _log.exception("A connection failed")
            connection.phase = OVER
        if connection.phase is OVER:
            self._close(connection)
        elif connection.phase is not WAITING:
            self._watch(connection, EVENT_WRITE if connection.phase is SENDING else EVENT_READ)

    def _queue(self, connection: Connection, request: Request) -> None:
        is_long = self._routes.is_long.get(request.environ["PATH_INFO"])
        if not request.refused and (
            request.body.size > UNMETERED_BYTES
            or (is_long and is_long(request.body.rewind().read()))
        ):
            self._lane.join(connection, request)
            self._wake()
        else:
            self._short.append((connection, request))

    def _log_timeout(self, connection: Connection) -> None:
        connection.reader.refuse(
            ProblemError(MALFORMED_HTTP, "The body came too slowly.", status=408)
        )
        if request := connection.reader.take():
            answer(self._app, request)
            request.close()

    def _watch(self, connection: Connection, events: int) -> None:
        if events != connection.watched:
            if connection.watched:
                self._selector.unregister(connection.socket)
            if events:
                self._selector.register(connection.socket, events, connection)
            connection.watched = events

    def _close(self, connection: Connection) -> None:
        self._watch(connection, 0)
        connection.close()
        self.connections.remove(connection)
        self._listen(True)

    def _listen(self, wanted: bool) -> None:
        if (wanted := wanted and not self._leaving) != self._listening:
            if wanted:
                self._selector.register(self._listener, EVENT_READ)
            else:
                self._selector.unregister(self._listener)
            self._listening = wanted

    def _wake(self) -> None:
        with suppress(OSError):  # it has been rung often enough, or the loop is closed
            self.doorbell.send(b"!")
