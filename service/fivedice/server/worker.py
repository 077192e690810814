"""The gunicorn worker: it runs the event loop, and stops without failing a request."""

import os
import signal
import socket
import sys
import tempfile
from types import FrameType
from typing import Any

from gunicorn.workers import base

from fivedice.server.balance import ConnectionCounts
from fivedice.server.lifeline import Lifeline
from fivedice.server.loop import TICK_SECONDS, Loop
from fivedice.telemetry.recorder import BatchedRecorder
from fivedice.web.callers import Networks
from fivedice.web.routing import Routes

# Clients and proxies commonly close an idle connection after 60 s. It is safer if they close first.
_IDLE_SECONDS = 75
# A client may send a request just as its idle connection is closed. So a worker that is stopping
# waits a little for one more request, and answers it with `Connection: close`. It waits longer if
# it is only being replaced.
_REPLACED_IDLE_SECONDS = 5
_SHORT_IDLE_SECONDS = 1
# While another thread computes, each system call of the loop waits up to this long for the GIL.
_SWITCH_SECONDS = 0.0002


class Worker(base.Worker):
    """One worker process of `fivedice serve`."""

    # The master sets these before the fork.
    slot: int
    routes: Routes
    recorder: BatchedRecorder
    connection_counts: ConnectionCounts
    lifeline: Lifeline
    trusted_proxies: Networks

    def __init__(self, *arguments: Any) -> None:
        try:
            super().__init__(*arguments)
        except OSError:  # gunicorn's heartbeat is a temp file, and the folder is gone or full
            tempfile.tempdir = None  # so look for another
            super().__init__(*arguments)
        self._replaced = False
        self._next_tick = 0.0

    def run(self) -> None:
        self.lifeline.let_go()
        (bound,) = self.sockets
        listener = socket.socket(fileno=bound.detach())
        app: Any = self.wsgi
        capacity = self.cfg.worker_connections
        loop = Loop(
            listener,
            app,
            self.routes,
            self.recorder,
            self.connection_counts,
            capacity,
            self.trusted_proxies,
        )
        sys.setswitchinterval(_SWITCH_SECONDS)
        signal.set_wakeup_fd(loop.wakeup_sender.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGHUP, lambda *_: setattr(self, "_replaced", True))
        signal.pthread_sigmask(signal.SIG_SETMASK, ())  # the master held them back for the fork
        while self.alive:
            self._serve(loop, _SHORT_IDLE_SECONDS if loop.is_full else _IDLE_SECONDS)
        loop.stop_accepting()
        while loop.connections:
            # A reload must fail no request, but a stop cannot wait for those that are parked.
            if not self._replaced or self.lifeline.is_closed():
                loop.parking.refuse_all()
            self._serve(loop, _REPLACED_IDLE_SECONDS if self._replaced else _SHORT_IDLE_SECONDS)
        self.recorder.flush()
        signal.set_wakeup_fd(-1)
        loop.close()

    def handle_quit(self, sig: int, frame: FrameType | None) -> None:
        """Exits at once on Ctrl-C. A normal exit would wait for the background thread."""
        os._exit(0)

    def _serve(self, loop: Loop, idle_seconds: int) -> None:
        """Runs one iteration and, once a tick, the heartbeat and the checks."""
        loop.run_once()
        if loop.now >= self._next_tick:
            self._next_tick = loop.now + TICK_SECONDS
            self.notify()
            loop.check_deadlines(idle_seconds)
            if self.ppid != os.getppid():
                self.alive = False
