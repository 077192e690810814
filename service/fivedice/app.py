"""The WSGI entry point."""

from flask import Flask

from fivedice.api.service import Service
from fivedice.games.scorecard.rulesets.catalogue import Catalogue
from fivedice.settings import Settings
from fivedice.tables.background import BackgroundStore
from fivedice.telemetry.middleware import Telemetry
from fivedice.web import error_handler, pages
from fivedice.web.cors import Cors
from fivedice.web.environ import prepare_environ
from fivedice.web.flask_app import FlaskApp
from fivedice.web.interface import CONTRACT, OPERATIONS
from fivedice.web.routing import Routes
from fivedice.web.views import make_view
from fivedice.web.waiting import waiting_for_tables

__all__ = ["Catalogue", "Settings", "create_app"]


def create_app(settings: Settings | None = None) -> Flask:
    """Makes the service as a Flask app. Without settings, it reads the FIVEDICE_ variables."""
    settings = settings or Settings.from_environment()
    app = FlaskApp("fivedice")
    app.config["PROVIDE_AUTOMATIC_OPTIONS"] = False
    app.url_map.merge_slashes = False  # it would answer with a redirect in HTML
    app.extensions["fivedice.contract"] = CONTRACT
    store = BackgroundStore(settings.catalogue, settings.cache_folder(), settings.solve_requests)
    service = Service(settings.catalogue, store)
    for operation in OPERATIONS:
        rule = operation.path.replace("{", "<").replace("}", ">")
        view = make_view(waiting_for_tables(operation), service)
        app.add_url_rule(rule, operation.id, view, methods=[operation.method])
    pages.register(app)
    error_handler.register(app)

    routes = app.extensions["fivedice.routes"] = Routes(OPERATIONS, pages.ROUTES)
    cors = app.extensions["fivedice.cors"] = Cors(app.wsgi_app, settings.origins)
    telemetry = Telemetry(cors, routes.label, settings.access_log)
    app.wsgi_app = prepare_environ(telemetry)  # type: ignore[assignment]
    return app
