"""The routes that serve pages to people, and are not part of the contract."""

from flask import Flask, redirect

from fivedice.web import docs_page

ROUTES = ("/", *docs_page.ROUTES)


def register(app: Flask) -> None:
    app.add_url_rule("/", "home", lambda: redirect("docs"))
    docs_page.register(app)
