"""What a developer who adds a route can count on."""

from typing import Annotated

import pytest
from pydantic import Field, create_model
from typing_extensions import TypedDict

from fivedice.api.operation import Router, Tag
from fivedice.schema.models import NotNull, RequestModel
from fivedice.web.openapi import Contract

RULE = Field(description="A rule.")


class Part(TypedDict):
    size: int


@pytest.mark.parametrize(
    "hint",
    [
        int,
        Annotated[int | None, NotNull],
        Annotated[list[int], RULE],
        Annotated[dict[str, int], RULE],
        list[Annotated[int, RULE]],
        Part,
    ],
)
def test_a_field_without_a_description_fails_as_it_is_declared(hint):
    with pytest.raises(TypeError, match=r"Careless\.count, or an item of it, needs a description"):
        create_model("Careless", __base__=RequestModel, count=hint)


def test_two_methods_on_one_path_both_reach_the_contract(tmp_path):
    router = Router(Tag("Cups", ""))

    @router.route("GET", "/cup")
    def peek() -> int: ...

    @router.route("PUT", "/cup")
    def shake() -> int: ...

    (tmp_path / "cups.yaml").write_text("{peek: {}, shake: {}}")
    contract = Contract("", router.operations, tmp_path)
    item = contract.document["paths"]["/cup"]
    assert {method: item[method]["operationId"] for method in item} == {
        "get": "peek",
        "put": "shake",
    }
