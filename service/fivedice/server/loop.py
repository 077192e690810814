"""The event loop of a worker.

Each iteration reads from every socket that is ready, calls the app for at most one request of each
connection, sends those replies, and then logs them together. Doing like work in batches keeps the
CPU's caches warm.
"""

import errno
import logging
import socket
import time
from collections import deque
from contextlib import suppress
from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector
from wsgiref.types import WSGIApplication

from fivedice.api.deferral import Deferred
from fivedice.api.problems import MalformedHttpError
from fivedice.server.background import BackgroundQueue, Outcome
from fivedice.server.balance import ConnectionCounts
from fivedice.server.connection import CLOSED, IDLE, RECEIVING, SENDING, WAITING, Connection
from fivedice.server.parking import Parking
from fivedice.server.parser import RequestParser
from fivedice.server.request import Request
from fivedice.server.spool import UNMETERED_BYTES, Budgets, NoRoomError
from fivedice.server.wsgi import WsgiReply, call_app, shared_environ
from fivedice.telemetry.recorder import BatchedRecorder
from fivedice.web.callers import TRUSTED_PROXIES, Networks
from fivedice.web.routing import Routes

# The longest that an iteration waits for an event, and so how often deadlines can be checked.
TICK_SECONDS = 0.25
# A client is dropped if it takes this long to send a whole request, or if it reads none of its
# reply for this long.
DEADLINE_SECONDS = 10
# An iteration calls the app for about this long at most, and then sends what it has.
_APP_SECONDS = 0.005
# Having left a new connection to another worker, this one ignores the listening socket until its
# next event, or for this long at most.
_LEAVE_TO_ANOTHER_SECONDS = 0.002
# The kernel reports a socket as writable only once much of its buffer has drained, which takes a
# slow client longer than the deadline. So a stalled reply is also retried this often.
_RETRY_SEND_SECONDS = 1
# A request whose body is over this size counts as long, since the body is slow to parse and may be
# in a temporary file.
_LARGEST_SHORT_BODY = UNMETERED_BYTES
_OUT_OF_RESOURCES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)

_log = logging.getLogger(__name__)


class Loop:
    """Serves up to `capacity` connections of a listening socket, one `run_once` at a time."""

    def __init__(
        self,
        listener: socket.socket,
        app: WSGIApplication,
        routes: Routes,
        recorder: BatchedRecorder,
        counts: ConnectionCounts,
        capacity: int,
        trusted_proxies: Networks = (),
    ) -> None:
        self._app = app
        self._routes = routes
        self._recorder = recorder
        self._environ = shared_environ(recorder, listener.getsockname()[:2])
        self._environ[TRUSTED_PROXIES] = trusted_proxies
        self._budgets = Budgets()

        # Accepting connections.
        self.connections: set[Connection] = set()
        self.is_full = False  # at capacity, or out of file descriptors
        self._listener = listener
        self._connection_counts = counts  # shared by all workers, in order to balance them
        self._capacity = capacity
        self._is_leaving_to_another = False  # leaving the next connection to another worker
        self._is_stopping = False
        self._is_listening = False  # whether the selector watches the listener

        # Requests that have arrived whole.
        self._short_requests: deque[tuple[Connection, Request]] = deque()
        self._long_requests = BackgroundQueue(app, self._wake)
        self.parking = Parking(self._enqueue, self._wake)

        # The clock for clients' deadlines. It skips the time during which this process was
        # stalled, since no client is to blame for that.
        self.now = 0.0
        self._last_monotonic = time.monotonic()

        # Another thread, or a signal, ends the wait for events by writing to `wakeup_sender`.
        self._selector = DefaultSelector()
        self.wakeup_sender, self._wakeup_receiver = socket.socketpair()
        for own_socket in listener, self.wakeup_sender, self._wakeup_receiver:
            own_socket.setblocking(False)
        self._selector.register(self._wakeup_receiver, EVENT_READ)
        self._update_listening()

    def run_once(self) -> None:
        """Runs one iteration: waits for events, handles them, and answers what has arrived."""
        self._poll_sockets()
        self.parking.resume_ready()
        outcomes: list[Outcome] = []
        end = time.monotonic() + _APP_SECONDS
        while self._short_requests and time.monotonic() < end:
            connection, request = self._short_requests.popleft()
            outcomes.append((connection, request, call_app(self._app, request, "loop")))
        outcomes += self._long_requests.poll()
        for connection, request, reply in outcomes:
            if isinstance(reply, Deferred):
                self._defer(connection, request, reply)
                continue
            request.close()
            if reply:
                self._advance(connection, reply, request.keep_alive and not self._is_stopping)
            else:  # a long request was not run, because its client had reset the connection
                self._close(connection)
        try:
            self._recorder.flush()
        except Exception:
            _log.exception("Could not log or count some requests")

    def check_deadlines(self, idle_seconds: float) -> None:
        """Closes overdue connections. One pass over all costs less than a timer for each."""
        if self.is_full:  # once parked requests are answered, their connections can close
            self.parking.refuse_all()
        self.parking.refuse_overdue()
        self._short_requests += self._long_requests.refuse_overdue()
        for connection in list(self.connections):
            if (
                connection.state is SENDING
                and self.now - connection.last_send > _RETRY_SEND_SECONDS
            ):
                self._advance(connection)
            if connection.state in (WAITING, CLOSED):  # no deadline runs while we owe a reply
                continue
            allowed = idle_seconds if connection.state is IDLE else DEADLINE_SECONDS
            if self.now - connection.timer_start > allowed:
                if connection.state is RECEIVING and connection.has_headers:
                    self._log_timeout(connection)
                self._close(connection)
        # This forgets any earlier lack of file descriptors, so that accepting is tried again.
        self.is_full = len(self.connections) >= self._capacity
        self._update_listening()

    def stop_accepting(self) -> None:
        """Closes the listener. The connections that are open are still served."""
        self._is_stopping = True
        self._accept()  # clients in the listen queue may have sent whole requests
        self._listener.close()

    def close(self) -> None:
        for connection in list(self.connections):
            self._close(connection)
        self._selector.close()
        self.wakeup_sender.close()
        self._wakeup_receiver.close()

    def _poll_sockets(self) -> None:
        timeout = _LEAVE_TO_ANOTHER_SECONDS if self._is_leaving_to_another else TICK_SECONDS
        events = self._selector.select(0 if self._short_requests else timeout)
        monotonic = time.monotonic()
        self.now += min(monotonic - self._last_monotonic, 2 * TICK_SECONDS)
        self._last_monotonic = monotonic
        if self._is_leaving_to_another:
            self._is_leaving_to_another = False
            self._update_listening()
        for key, _ in events:
            if connection := key.data:
                self._advance(connection)
            elif key.fileobj is self._listener:
                self._accept()
            else:
                self._wakeup_receiver.recv(4096)

    def _accept(self) -> None:
        """Accepts connections until none is waiting, or this worker should take no more."""
        while not self.is_full:
            if not self._is_stopping and self._connection_counts.another_has_fewer(
                len(self.connections)
            ):
                self._is_leaving_to_another = True
                break
            try:
                client, address = self._listener.accept()
            except OSError as error:  # usually because nobody else is waiting
                self.is_full = error.errno in _OUT_OF_RESOURCES
                break
            client.setblocking(False)
            environ = self._environ | {"REMOTE_ADDR": address[0]}
            parser = RequestParser(environ, self._routes.body_limits, self._budgets)
            connection = Connection(client, parser, self._budgets, self.now)
            self.connections.add(connection)
            self._watch(connection, EVENT_READ)
            self.is_full = len(self.connections) >= self._capacity
        self._update_listening()

    def _advance(
        self, connection: Connection, reply: WsgiReply | None = None, keep_alive: bool = False
    ) -> None:
        """Sends `reply` if one is given, and otherwise reads or writes as the state requires.

        Whatever goes wrong closes that connection alone.
        """
        try:
            if reply:
                connection.send(reply, keep_alive, self.now)
            elif connection.state is SENDING:
                connection.send_more(self.now)
            elif connection.state is WAITING:
                # More input came while we owe a reply. Stop watching the socket, so that the
                # input stays in the kernel and does not keep waking the loop.
                self._watch(connection, 0)
            else:
                connection.receive(self.now)
            if connection.state is RECEIVING and (request := connection.next_request(self.now)):
                self._enqueue(connection, request)
        except BlockingIOError:
            pass
        except (OSError, NoRoomError):
            connection.state = CLOSED
        except Exception:
            _log.exception("A connection failed")
            connection.state = CLOSED
        if connection.state is CLOSED:
            self._close(connection)
        elif connection.state is not WAITING:
            self._watch(connection, EVENT_WRITE if connection.state is SENDING else EVENT_READ)

    def _enqueue(self, connection: Connection, request: Request) -> None:
        if request.body.size > _LARGEST_SHORT_BODY and not request.refused:
            self._long_requests.submit(connection, request)
        else:
            self._short_requests.append((connection, request))

    def _defer(self, connection: Connection, request: Request, deferred: Deferred) -> None:
        if deferred.wait:
            self.parking.park(connection, request, deferred.wait)
        else:
            self._long_requests.submit(connection, request)

    def _log_timeout(self, connection: Connection) -> None:
        """Passes a 408 through the app, only so that it is logged and counted. It is not sent."""
        problem = MalformedHttpError("The body came too slowly.", status=408)
        connection.parser.refuse(problem)
        if request := connection.parser.next_request():
            call_app(self._app, request, "loop")
            request.close()

    def _watch(self, connection: Connection, events: int) -> None:
        """Sets which events the selector reports for a connection: 0 for none."""
        if events != connection.watched_events:
            if connection.watched_events:
                self._selector.unregister(connection.socket)
            if events:
                self._selector.register(connection.socket, events, connection)
            connection.watched_events = events

    def _close(self, connection: Connection) -> None:
        self._watch(connection, 0)
        connection.close()
        self.connections.remove(connection)
        self.is_full = False
        self._update_listening()

    def _update_listening(self) -> None:
        """Tells the selector, and the other workers, whether this worker takes new connections."""
        is_available = not (self.is_full or self._is_stopping)
        if is_available:
            self._connection_counts.publish(len(self.connections))
        else:
            self._connection_counts.withdraw()
        should_listen = is_available and not self._is_leaving_to_another
        if should_listen and not self._is_listening:
            self._selector.register(self._listener, EVENT_READ)
        elif self._is_listening and not should_listen:
            self._selector.unregister(self._listener)
        self._is_listening = should_listen

    def _wake(self) -> None:
        with suppress(OSError):  # a wakeup is pending already, or the loop is closed
            self.wakeup_sender.send(b"!")
