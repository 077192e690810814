"""Every route of the service, and the contract that describes them."""

from pathlib import Path

from fivedice import api
from fivedice.api import interface
from fivedice.web import service_routes
from fivedice.web.openapi import Contract

_DESCRIPTION = """A stateless referee for five-dice games, with exact odds and optimal advice.

A die is an integer from 1 to 6. Dice arrive in any order and are returned ascending; positions
are 1 to 5 on the ascending hand. Under `/v1`, an unknown or repeated field or query parameter is
refused. An optional field may be left out, but not set to null. Replies may gain fields.

A JSON body may also carry curl's default label, `application/x-www-form-urlencoded`, or none.
Roll text may carry those too, or any `text/*`.

Errors are RFC 9457 problem details: 400 for what breaks this schema, 422 for what fits it but
not the game. Any path answers 405, with `Allow`, to a method not listed here. The 429, 502 and
504 come from the proxy, where there is one. There is no authentication: the service holds no data.
"""

OPERATIONS = [*interface.OPERATIONS, *service_routes.router.operations]
CONTRACT = Contract(_DESCRIPTION, OPERATIONS, Path(api.__file__).with_name("examples"))
