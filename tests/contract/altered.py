import json
import threading
from contextlib import contextmanager

from click.testing import CliRunner
from flask import request
from werkzeug.serving import make_server

from fivedice.app import create_app
from fivedice.cli import main


def contract(url, *options, **env):
    """The result of `fivedice contract`."""
    return CliRunner().invoke(main, ["contract", url, *options], env=env, catch_exceptions=False)


@contextmanager
def served(app):
    """The URL of a WSGI app, which runs in this process."""
    server = make_server("127.0.0.1", 0, app)
    threading.Thread(target=server.serve_forever, args=[0.02]).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()


def altered(alter):
    """A server whose JSON replies pass through `alter`."""
    app = create_app()

    @app.after_request
    def rewrite(response):
        if response.is_json:
            response.data = json.dumps(alter(request.path, response.json))
        return response

    return served(app)


def intercepted(intercept):
    """A server that asks `intercept` first, and answers as usual if that returns None."""
    app = create_app()
    app.before_request(lambda: intercept(request))
    return served(app)
