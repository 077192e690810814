"""The WSGI entry point."""

from flask import Flask

from fivedice.api import problems
from fivedice.api.interface import CONTRACT, OPERATIONS
from fivedice.api.memo import Memo
from fivedice.games.scorecard.rulesets import RULESETS
from fivedice.strategy.tables import InstalledTable
from fivedice.telemetry.middleware import Telemetry
from fivedice.web import docs_page, errors

__all__ = ["create_app"]


def create_app() -> Flask:
    app = Flask("fivedice", static_folder=None)
    app.config["PROVIDE_AUTOMATIC_OPTIONS"] = False
    app.url_map.merge_slashes = False  # it would answer with a redirect in HTML
    app.extensions["contract"] = CONTRACT
    app.extensions["tables"] = {ruleset: InstalledTable(ruleset) for ruleset in RULESETS.values()}
    for operation in OPERATIONS:
        rule = operation.path.replace("{", "<").replace("}", ">")
        app.add_url_rule(
            rule, operation.handler.__name__, operation.view, methods=[operation.method]
        )
    docs_page.register(app)
    app.register_error_handler(Exception, errors.answer)
    for refusal in problems.GAME_PROBLEMS:
        app.register_error_handler(refusal, problems.answer)

    memo = Memo(app.wsgi_app, {operation.path for operation in OPERATIONS if operation.memo})
    routes = [*(operation.path for operation in OPERATIONS), *docs_page.ROUTES]
    app.wsgi_app = Telemetry(memo, routes)  # type: ignore[method-assign]
    return app
