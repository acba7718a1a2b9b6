"""Describing routes as OpenAPI, from their functions' annotations and docstrings."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import compile_path

from sunderkit.web.routing.parameters import REQUIRED, Depends, Parameter, Source, parameters_of
from sunderkit.web.routing.router import Operation, Router

Json = dict[str, Any]


class _Schemas:
    """Collects types, so that msgspec can describe them together, with each class given once."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Any, Json]] = []

    def of(self, type_: Any) -> Json:
        """The type's schema. It stays empty until `finish` is called."""
        schema: Json = {}
        self._wanted.append((type_, schema))
        return schema

    def finish(self) -> Json:
        """Fill in every schema, and return the classes that they refer to."""
        described, classes = msgspec.json.schema_components(
            [type_ for type_, _ in self._wanted], ref_template="#/components/schemas/{name}"
        )
        for (_, schema), description in zip(self._wanted, described, strict=True):
            schema |= description
        return classes


def describe(routers: Iterable[Router], refusal: type, meanings: Mapping[int, str]) -> Json:
    """Return an OpenAPI document's `paths` and `components`.

    Any route may answer with a `refusal`, under one of the statuses in `meanings`.
    """
    schemas = _Schemas()
    refusals = {
        str(status): {"description": meaning, "content": _as_json(schemas.of(refusal))}
        for status, meaning in meanings.items()
    }
    paths: dict[str, Json] = {}
    for router in routers:
        for operation in router.operations:
            _, path, in_path = compile_path(operation.path)
            described = _operation(operation, path, set(in_path), schemas)
            described["tags"] = [router.tag]
            described["responses"] |= refusals
            paths.setdefault(path, {})[operation.method.lower()] = described
    return {"paths": paths, "components": {"schemas": schemas.finish()}}


def _operation(operation: Operation, path: str, in_path: set[str], schemas: _Schemas) -> Json:
    function, name = operation.function, operation.function.__name__
    described: Json = {
        "summary": name.replace("_", " ").title(),
        "operationId": re.sub(r"\W", "_", f"{name}{path}_{operation.method.lower()}"),
        "responses": {str(operation.status_code): _success(function, schemas)},
    }
    if description := inspect.getdoc(function):
        described["description"] = description
    for each in {each.name_in_request: each for each in _read_from_request(function)}.values():
        if not isinstance(each.source, Source):
            body = _as_json(schemas.of(each.type))
            described["requestBody"] = {"required": True, "content": body}
        elif each.source.include_in_schema:
            parameter = _parameter(each, each.source, in_path, schemas)
            described.setdefault("parameters", []).append(parameter)
    return described | operation.openapi_extra


def _read_from_request(function: Callable[..., Any]) -> Iterator[Parameter]:
    """Every value that a request gives to the function, or to those that it depends on."""
    for each in parameters_of(function):
        if isinstance(each.source, Depends):
            yield from _read_from_request(each.source.function)
        elif each.is_whole_query:
            yield from each.query_fields()
        elif each.type is not Request:
            yield each


def _parameter(parameter: Parameter, source: Source, in_path: set[str], schemas: _Schemas) -> Json:
    name = parameter.name_in_request
    schema = schemas.of(parameter.type)
    if parameter.default not in (REQUIRED, None):
        schema["default"] = parameter.default
    described = {
        "name": name,
        "in": "path" if name in in_path else source.place,
        "required": name in in_path or parameter.default is REQUIRED,
        "schema": schema,
    }
    return described | ({"description": source.description} if source.description else {})


def _success(function: Callable[..., Any], schemas: _Schemas) -> Json:
    returned = inspect.signature(function).return_annotation
    content: Json = {}
    if not (isinstance(returned, type) and issubclass(returned, Response)):
        content = _as_json(schemas.of(returned))
    elif returned.media_type:
        content = {returned.media_type: {"schema": {"type": "string"}}}
    return {"description": "Successful Response"} | ({"content": content} if content else {})


def _as_json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}
