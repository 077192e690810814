"""The routes that serve pages to people, and are not part of the contract."""

from flask import Flask

from fivedice.web import docs_page

ROUTES = docs_page.ROUTES


def register(app: Flask) -> None:
    docs_page.register(app)
