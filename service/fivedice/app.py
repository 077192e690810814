"""The WSGI entry point."""

import os
from contextlib import suppress
from pathlib import Path

from flask import Flask

from fivedice.api.service import Service
from fivedice.errors import TablesUnavailableError
from fivedice.origins import read_origins
from fivedice.rulesets.catalogue import Catalogue
from fivedice.settings import Settings
from fivedice.telemetry.middleware import Telemetry
from fivedice.web import error_handler, pages
from fivedice.web.cors import Cors
from fivedice.web.environ import prepare_environ
from fivedice.web.flask_app import FlaskApp
from fivedice.web.interface import CONTRACT, OPERATIONS
from fivedice.web.routing import Routes
from fivedice.web.views import make_view

__all__ = ["Catalogue", "Settings", "create_app"]


def create_app(settings: Settings | None = None) -> Flask:
    """Without settings, it reads them from the FIVEDICE_ variables."""
    settings = settings or _from_the_environment()
    app = FlaskApp("fivedice")
    app.config["PROVIDE_AUTOMATIC_OPTIONS"] = False
    app.url_map.merge_slashes = False  # it would answer with a redirect in HTML
    app.extensions["fivedice.contract"] = CONTRACT
    store = app.extensions["fivedice.tables"] = settings.table_store()
    for tables in store.by_id.values():  # now, so that workers share them and a fault is logged
        with suppress(TablesUnavailableError):
            tables.solution()
    service = Service(settings.catalogue, store)
    for operation in OPERATIONS:
        rule = operation.path.replace("{", "<").replace("}", ">")
        app.add_url_rule(
            rule, operation.id, make_view(operation, service), methods=[operation.method]
        )
    pages.register(app)
    error_handler.register(app)

    routes = app.extensions["fivedice.routes"] = Routes(OPERATIONS, pages.ROUTES)
    cors = app.extensions["fivedice.cors"] = Cors(app.wsgi_app, settings.origins)
    app.wsgi_app = prepare_environ(Telemetry(cors, routes.label))  # type: ignore[assignment]
    return app


def _from_the_environment() -> Settings:
    folder = os.environ.get("FIVEDICE_RULESETS")
    origins = read_origins([os.environ.get("FIVEDICE_CORS_ORIGINS", "")])
    return Settings(Catalogue(Path(folder) if folder else None), origins)
