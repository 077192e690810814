import json
import threading
from contextlib import contextmanager

from flask import request
from werkzeug.serving import make_server

from fivedice.app import create_app


@contextmanager
def altered(alter):
    """A server whose JSON replies pass through `alter`."""
    app = create_app()

    @app.after_request
    def rewrite(response):
        if response.is_json:
            response.data = json.dumps(alter(request.path, response.json))
        return response

    server = make_server("127.0.0.1", 0, app)
    threading.Thread(target=server.serve_forever, args=[0.02]).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
