"""The OpenAPI contract, generated from the declarations that serve the routes.

Its examples come from YAML files, by operation id and then by name. An example has a `summary`, a
`body`, parameters by name, and either a `reply` (for status 200) or a `reply_<status>`.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from http import HTTPStatus
from pathlib import Path
from typing import Any

import yaml

from fivedice import __version__
from fivedice.api import problems
from fivedice.api.operation import JSON, KIB, TEXT, Operation, TextBody
from fivedice.api.problems import (
    PROBLEM_TYPES,
    BusyError,
    MalformedJsonError,
    UnsupportedMediaTypeError,
    cause_of,
    shown_problem,
)
from fivedice.errors import InvalidRequestError, ProblemError
from fivedice.schema.json_schema import Schema, schemas_of, unwrap
from fivedice.schema.validation import read_model
from fivedice.telemetry.request_id import REQUEST_ID
from fivedice.web.query import read_query
from fivedice.wording import listed, quote

# The problem types that any request can meet.
_ANY_REQUEST = (
    "malformed-http",
    "busy",
    "too-large",
    "rate-limited",
    "internal-error",
    "unavailable",
)
# Text bodies are also declared as files, because some client generators cannot send plain text.
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_RETRY_HEADER = {"Retry-After": {"$ref": "#/components/headers/RetryAfter"}}
_ID_HEADER = {"X-Request-Id": {"$ref": "#/components/headers/RequestId"}}


@dataclass
class Contract:
    """The OpenAPI document. It is generated on first use, so that the service starts sooner."""

    description: str
    operations: Sequence[Operation]
    examples_folder: Path

    @property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(operation.path for operation in self.operations))

    def only(self, names: Collection[str]) -> "Contract":
        """The part with these paths and tags. An unknown name raises ValueError."""
        tags = {op: op.tag.name.lower().replace(" ", "-") for op in self.operations}
        for name in names:
            if name not in self.paths and name not in tags.values():
                raise ValueError(
                    f"{quote(name)} is no tag or path of the contract. The tags are "
                    f"{listed(dict.fromkeys(tags.values()))}. The paths are {listed(self.paths)}."
                )
        chosen = [op for op in self.operations if op.path in names or tags[op] in names]
        return replace(self, operations=chosen)

    @cached_property
    def yaml(self) -> str:
        return yaml.dump(self.document, Dumper=_Dumper, sort_keys=False, width=100)

    @cached_property
    def document(self) -> Schema:
        writer = _Writer(self.operations, self.examples_folder)
        paths: dict[str, Schema] = defaultdict(dict)
        for operation in self.operations:
            paths[operation.path][operation.method.lower()] = writer.operation(operation)
        request_id = {"type": "string", "pattern": f"^{REQUEST_ID.pattern}$"}
        document = {
            "openapi": "3.1.0",
            "info": {
                "title": "fivedice",
                "version": __version__,
                "description": unwrap(self.description),
            },
            "servers": [{"url": ".", "description": "Wherever this contract is served from."}],
            "security": [],
            "tags": [tag._asdict() for tag in dict.fromkeys(op.tag for op in self.operations)],
            "paths": paths,
            "components": {
                "headers": {
                    "RequestId": {
                        "description": "The request's X-Request-Id if it fits, or else a new one.",
                        "required": True,
                        "schema": request_id,
                    },
                    "RetryAfter": {
                        "description": "The seconds to wait before sending the request again.",
                        "schema": {"type": "integer", "minimum": 0},
                    },
                },
                "responses": dict(sorted(writer.shared_responses.items())),
                "schemas": dict(sorted(writer.named.items())),
            },
        }
        # A plain copy: YAML would write anchors for any part that stands twice.
        plain: Schema = json.loads(json.dumps(document))
        return plain


class _Writer:
    """Describes operations, and collects the schemas and responses that they share."""

    def __init__(self, operations: Sequence[Operation], examples_folder: Path) -> None:
        models: list[Any] = [problems.ProblemDetails]
        for operation in operations:
            models += [operation.reply, *operation.parameters.values()]
            models += [] if operation.body in (None, TextBody) else [operation.body]
        self.schemas, self.named = schemas_of(models)
        self.schemas[TextBody] = {"type": "string"}
        self.shared_responses: dict[str, Schema] = {}
        self.examples: Schema = {}
        for file in examples_folder.glob("*.yaml"):
            self.examples |= yaml.load(file.read_bytes(), _LOADER)

    def operation(self, operation: Operation) -> Schema:
        examples = self.examples[operation.id]
        summary, _, description = unwrap(operation.handler.__doc__ or "").partition("\n\n")
        spec = {
            "tags": [operation.tag.name],
            "operationId": operation.id,
            "summary": summary,
            "description": description,
        }
        parts: Schema = {}
        if operation.parameters:
            parts["parameters"] = [
                self._parameter(operation, parameter, examples)
                for parameter in operation.parameters
            ]
        if operation.body:
            media = self._media(operation.body, examples, "body")
            parts["requestBody"] = {
                "description": f"At most {operation.body_limit // KIB:,} KiB.",
                "required": True,
                "content": {TEXT: media, **_FILE} if operation.body is TextBody else {JSON: media},
            }
        return spec | parts | {"responses": self._responses(operation, examples)}

    def _parameter(self, operation: Operation, name: str, examples: Schema) -> Schema:
        in_path = name not in operation.query_parameters
        media = self._media(operation.parameters[name], examples, name)
        return {
            "name": name,
            "in": "path" if in_path else "query",
            "description": media["schema"]["description"],
            "required": in_path,
            **media,
        }

    def _responses(self, operation: Operation, examples: Schema) -> Schema:
        media = self._media(operation.reply, examples, "reply")
        responses = {200: _response("OK.", operation.media_type.partition(";")[0], media)}
        responses[200]["headers"] = _ID_HEADER | {
            name: {"description": description, "schema": {"type": "string"}}
            for name, description in operation.reply_headers.items()
        }
        for status, kinds in self._problems_by_status(operation).items():
            media = self._media(problems.ProblemDetails, examples, f"reply_{status}")
            if "examples" not in media:
                media["example"] = self._typical_problem(operation, status, kinds[0])
            response = _response(_explain(kinds), problems.MEDIA_TYPE, media)
            if any(kind.retry_after for kind in kinds):
                response["headers"] = _ID_HEADER | _RETRY_HEADER
            is_usual = all(kind is PROBLEM_TYPES[kind.name] for kind in kinds)
            if is_usual and status not in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY):
                shared = "ProblemBusy" if kinds == [BusyError] else f"Problem{status}"
                self.shared_responses[shared] = response
                response = {"$ref": f"#/components/responses/{shared}"}
            responses[status] = response
        return {str(status): responses[status] for status in sorted(responses)}

    def _problems_by_status(self, operation: Operation) -> dict[int, list[type[ProblemError]]]:
        names = [InvalidRequestError.name] if operation.checks_query else []
        if operation.body:
            names.append(UnsupportedMediaTypeError.name)
            if operation.body is not TextBody:
                names.append(MalformedJsonError.name)
        by_status = defaultdict(list)
        for problem in *names, *operation.problems, *_ANY_REQUEST:
            kind = PROBLEM_TYPES[problem] if isinstance(problem, str) else problem
            for status in kind.statuses:
                by_status[status].append(kind)
        return by_status

    def _typical_problem(
        self, operation: Operation, status: int, kind: type[ProblemError]
    ) -> Schema:
        """An example of a problem, without which the docs page would make one up."""
        try:
            if kind is InvalidRequestError and operation.body in (None, TextBody):
                read_query("typo=1", operation.query_parameters)
            elif kind is InvalidRequestError:
                read_model(operation.body, {"typo": 1})
        except ProblemError as problem:
            shown = shown_problem(problem)
            return shown | {"errors": shown["errors"][:1]}
        return shown_problem(kind(cause_of(kind))) | {"status": status, "errors": []}

    def _media(self, model: Any, examples: Schema, part: str) -> Schema:
        """A schema, with that part of each example that has it."""
        shown = {
            name: {"summary": example["summary"], "value": example[part]}
            for name, example in examples.items()
            if part in example
        }
        return {"schema": self.schemas[model]} | ({"examples": shown} if shown else {})


def _response(description: str, media_type: str, media: Schema) -> Schema:
    return {"description": description, "headers": _ID_HEADER, "content": {media_type: media}}


def _explain(kinds: Iterable[type[ProblemError]]) -> str:
    return "\n".join(f"- `{kind.name}`: {cause_of(kind)}" for kind in kinds)


class _Dumper(yaml.SafeDumper):
    """Writes dice on one line, and text of several lines as a block."""

    def represent_sequence(self, tag: str, sequence: Any, flow_style: Any = None) -> Any:
        flat = not any(isinstance(item, dict) for item in sequence)
        return super().represent_sequence(tag, sequence, flow_style=flat)

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> Any:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)
