"""Binds the operations to Flask: bodies, errors, CORS, the OpenAPI contract and static pages."""
