"""Serves a variant of the app with the product's own settings and worker."""

import sys

from fivedice.server.master import serve


def without_memo():
    from fivedice.app import OPERATIONS, create_app

    for operation in OPERATIONS:
        operation.memo = False
    return create_app()


def constant():
    from tests.benchmarks.peers import constant_app

    return constant_app()


if __name__ == "__main__":
    serve("127.0.0.1", 0, 1, {"without_memo": without_memo, "constant": constant}[sys.argv[1]])
