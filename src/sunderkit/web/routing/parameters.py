"""Where each parameter of a route's function comes from, and reading it from a request.

| The parameter is                     | It is read from                              |
| ------------------------------------ | -------------------------------------------- |
| `Request`                            | Nothing: it is the request                   |
| `Annotated[T, Depends(function)]`    | That function, whose parameters are read too |
| `Annotated[T, Header(...)]`          | A header, and likewise `Cookie` and `Query`  |
| A `Body` or a dataclass              | The JSON body, or with `Query()` the query   |
| Anything else                        | The path if it has that name, else the query |
"""

import codecs
import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, is_dataclass
from dataclasses import fields as dataclass_fields
from functools import cache
from typing import Annotated, Any, ClassVar, get_args, get_origin

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from sunderkit.errors import InvalidInputError
from sunderkit.text import quote

REQUIRED = inspect.Parameter.empty

_TRUTH_VALUES = {
    **dict.fromkeys(("true", "t", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "f", "no", "n", "off", "0"), False),
}
_JSON_TYPE = re.compile(r"application/([\w.-]+\+)?json\s*(;|$)", re.IGNORECASE)


class Body(msgspec.Struct, forbid_unknown_fields=True):
    """The base of a JSON body, or of a whole query. A mistyped key is refused, not ignored."""


@dataclass(frozen=True)
class Depends:
    """The value is what `function` returns. It is called at most once for a request."""

    function: Callable[..., Any]


@dataclass(frozen=True)
class Source:
    """A part of a request that holds named texts."""

    place: ClassVar[str]  # As OpenAPI calls it.

    alias: str | None = None  # The name in the request, if it is not the parameter's own.
    description: str | None = None
    include_in_schema: bool = True

    def texts(self, request: Request, name: str) -> list[str]:
        raise NotImplementedError


class Query(Source):
    place = "query"

    def texts(self, request: Request, name: str) -> list[str]:
        """The path's own value comes first, so that a query cannot stand in for it."""
        if name in request.path_params:
            return [request.path_params[name]]
        return request.query_params.getlist(name)


class Header(Source):
    place = "header"

    def texts(self, request: Request, name: str) -> list[str]:
        return request.headers.getlist(name)[:1]


class Cookie(Source):
    place = "cookie"

    def texts(self, request: Request, name: str) -> list[str]:
        return [request.cookies[name]] if name in request.cookies else []


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Any  # With any of msgspec's `Meta`, which holds limits and a description.
    default: Any
    source: Depends | Source | None  # None for the request itself, and for its JSON body.

    @property
    def name_in_request(self) -> str:
        return (isinstance(self.source, Source) and self.source.alias) or self.name

    @property
    def is_whole_query(self) -> bool:
        return isinstance(self.source, Query) and _has_fields(self.type)

    def query_fields(self) -> list["Parameter"]:
        """The fields of a whole query's type, each as a parameter of its own."""
        return [
            Parameter(field.name, field.type, _default_of(field), Query(field.encode_name))
            for field in msgspec.structs.fields(self.type)
        ]


@cache
def parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    return [_parameter(each) for each in inspect.signature(function).parameters.values()]


def _parameter(declared: inspect.Parameter) -> Parameter:
    type_, source = declared.annotation, None
    if get_origin(type_) is Annotated:
        bare, *notes = get_args(type_)
        source = next((each for each in notes if isinstance(each, Depends | Source)), None)
        others = [each for each in notes if each is not source]
        type_ = Annotated[bare, *others] if others else bare
    if source is None and type_ is not Request and not _has_fields(type_):
        source = Query()
    return Parameter(declared.name, type_, declared.default, source)


def _has_fields(type_: Any) -> bool:
    return is_dataclass(type_) or isinstance(type_, msgspec.StructMeta)


def _default_of(field: msgspec.structs.FieldInfo) -> Any:
    if field.required:
        return REQUIRED
    return field.default_factory() if field.default is msgspec.NODEFAULT else field.default


async def call(function: Callable[..., Any], request: Request, known: dict[Any, Any]) -> Any:
    """Call a route's function, or one that it depends on, with arguments from the request.

    `known` holds what each function has returned for this request. One that is not async is run
    in a thread, since it may wait for the database.
    """
    if function not in known:
        arguments = {
            each.name: await _argument(each, request, known) for each in parameters_of(function)
        }
        if inspect.iscoroutinefunction(function):
            known[function] = await function(**arguments)
        else:
            known[function] = await run_in_threadpool(lambda: function(**arguments))
    return known[function]


async def _argument(parameter: Parameter, request: Request, known: dict[Any, Any]) -> Any:
    if isinstance(parameter.source, Depends):
        return await call(parameter.source.function, request, known)
    if parameter.source is None:
        return request if parameter.type is Request else await _body(parameter.type, request)
    if parameter.is_whole_query:
        fields = parameter.query_fields()
        _refuse_unknown(request.query_params, [each.name_in_request for each in fields])
        return parameter.type(**{each.name: _from_texts(each, request) for each in fields})
    return _from_texts(parameter, request)


def _from_texts(parameter: Parameter, request: Request) -> Any:
    """Read a parameter that travels as text. A list takes every value, and any other the last."""
    assert isinstance(parameter.source, Source)
    name = parameter.name_in_request
    if not (texts := parameter.source.texts(request, name)):
        if parameter.default is REQUIRED:
            raise InvalidInputError(f"{name}: This is required.")
        return parameter.default
    type_ = _without_notes(parameter.type)
    value = texts if get_origin(type_) is list else _parsed(texts[-1], type_)
    with _naming_the_fault(name):
        return msgspec.convert(value, parameter.type)


def _parsed(text: str, type_: Any) -> object:
    """The text as a truth value or a number, if it is one and the type takes that."""
    for kind in map(_without_notes, get_args(type_) or [type_]):
        if kind is bool:
            return _TRUTH_VALUES.get(text.lower(), text)
        if kind in (int, float):
            with suppress(ValueError):
                return kind(text)
    return text


def _without_notes(type_: Any) -> Any:
    return get_args(type_)[0] if get_origin(type_) is Annotated else type_


async def _body(type_: Any, request: Request) -> Any:
    """Read a JSON body, with exactly the declared types, so that true is not the id 1."""
    data = await request.body()
    # A form on another site can send a body too, but never with this type.
    if not _JSON_TYPE.match(request.headers.get("content-type", "")):
        raise InvalidInputError("The body must be JSON, sent with Content-Type: application/json.")
    try:
        given = msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8))
    except (ValueError, RecursionError):
        raise InvalidInputError("The body cannot be read as JSON in UTF-8.") from None
    if isinstance(given, dict) and is_dataclass(type_):  # msgspec refuses them only for a `Body`.
        _refuse_unknown(given, [field.name for field in dataclass_fields(type_)])
    with _naming_the_fault("body"):
        return msgspec.convert(given, type_, str_keys=True)


def _refuse_unknown(given: Any, names: list[str]) -> None:
    for name in given:
        if name not in names:
            raise InvalidInputError(f"{quote(name)} is not a key that this route takes.")


@contextmanager
def _naming_the_fault(whole: str) -> Iterator[None]:
    """Turn msgspec's error into a refusal that begins with the field, or else with `whole`."""
    try:
        yield
    except msgspec.ValidationError as error:
        why, _, field = str(error).partition(" - at `$.")
        raise InvalidInputError(f"{field.removesuffix('`') or whole}: {why[:200]}.") from None
