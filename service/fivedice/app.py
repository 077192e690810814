"""The WSGI entry point."""

from flask import Flask

from fivedice.api import problems
from fivedice.api.interface import CONTRACT, OPERATIONS
from fivedice.games.scorecard.rulesets import RULESETS
from fivedice.settings import Settings
from fivedice.strategy.tables import InstalledTable
from fivedice.telemetry.middleware import Telemetry
from fivedice.web import docs_page, errors
from fivedice.web.cors import Cors
from fivedice.web.light_flask import LightFlask
from fivedice.web.routing import Routes

__all__ = ["Settings", "create_app"]


def create_app(settings: Settings | None = None) -> Flask:
    """Without settings, it reads them from the FIVEDICE_ variables."""
    settings = settings or Settings.from_environment()
    app = LightFlask("fivedice")
    app.config["PROVIDE_AUTOMATIC_OPTIONS"] = False
    app.url_map.merge_slashes = False  # it would answer with a redirect in HTML
    app.extensions["contract"] = CONTRACT
    app.extensions["tables"] = {ruleset: InstalledTable(ruleset) for ruleset in RULESETS.values()}
    for operation in OPERATIONS:
        rule = operation.path.replace("{", "<").replace("}", ">")
        app.add_url_rule(rule, operation.handler.__name__, operation, methods=[operation.method])
    docs_page.register(app)
    app.register_error_handler(Exception, errors.answer)
    for refusal in problems.GAME_PROBLEMS:
        app.register_error_handler(refusal, problems.answer)

    routes = app.extensions["fivedice.routes"] = Routes(OPERATIONS, docs_page.ROUTES)
    cors = app.extensions["fivedice.cors"] = Cors(app.wsgi_app, settings.origins)
    app.wsgi_app = Telemetry(cors, routes.label)  # type: ignore[method-assign]
    return app
