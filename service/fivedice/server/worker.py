"""The gunicorn worker: runs the loop, and leaves without failing a request."""

import os
import signal
import socket
import sys
import tempfile
from typing import Any

from gunicorn.workers import base

from fivedice.server.loop import TICK_SECONDS, Loop
from fivedice.telemetry.recorder import BatchedRecorder
from fivedice.web.routing import Routes

# Clients and proxies commonly drop an idle connection at 60 s; better that they close than we.
_IDLE_SECONDS = 75
# Closing an idle connection can cross with its next request. So a worker that is leaving waits a
# little for that request, and tells the client in its reply: longer if the service goes on.
_REPLACED_IDLE_SECONDS = 5
_HURRIED_IDLE_SECONDS = 1
# While a long request runs, each system call of the loop waits this long for the interpreter.
_SWITCH_SECONDS = 0.0002


class Worker(base.Worker):
    # The master sets these before the fork.
    slot: int
    routes: Routes
    recorder: BatchedRecorder

    def __init__(self, *arguments: Any) -> None:
        try:
            super().__init__(*arguments)
        except OSError:  # gunicorn's heartbeat is a temp file, and the folder is gone or full
            tempfile.tempdir = None  # so look for another
            super().__init__(*arguments)
        self._replaced = False

    def run(self) -> None:
        (bound,) = self.sockets
        listener = socket.socket(fileno=bound.detach())
        app: Any = self.wsgi
        loop = Loop(listener, app, self.routes, self.recorder, self.cfg.worker_connections)
        sys.setswitchinterval(_SWITCH_SECONDS)
        signal.set_wakeup_fd(loop.doorbell.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGHUP, lambda *_: setattr(self, "_replaced", True))
        signal.pthread_sigmask(signal.SIG_SETMASK, ())  # the master held them back for the fork
        self._next_tick = 0.0
        while self.alive:
            self._serve(loop, _HURRIED_IDLE_SECONDS if loop.full else _IDLE_SECONDS)
        loop.stop_accepting()
        while loop.connections:
            self._serve(loop, _REPLACED_IDLE_SECONDS if self._replaced else _HURRIED_IDLE_SECONDS)
        self.recorder.flush()
        signal.set_wakeup_fd(-1)
        loop.close()

    def _serve(self, loop: Loop, idle_seconds: int) -> None:
        loop.play_round()
        if loop.now >= self._next_tick:
            self._next_tick = loop.now + TICK_SECONDS
            self.notify()
            loop.sweep(idle_seconds)
            if self.ppid != os.getppid():
                self.alive = False
