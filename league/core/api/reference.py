"""The OpenAPI document, arranged for the page that shows it."""

import json
from dataclasses import dataclass
from typing import Any

from league.core.api.paging import Paging

Schema = dict[str, Any]
A_PAGE = "PageOf"
LIMITS = {
    "minimum": "from {}",
    "maximum": "up to {}",
    "maxLength": "up to {} characters",
    "maxItems": "up to {}",
}


@dataclass(frozen=True)
class Kind:
    """A type in words. If it is built on a named shape, that comes last."""

    before: str
    shape: str = ""


def kind_of(schema: Schema) -> list[Kind]:
    """It is any one of these."""
    # Ninja wraps a lone shape in allOf.
    if choices := schema.get("anyOf") or schema.get("allOf"):
        return [kind for each in choices for kind in kind_of(each)]
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return [Kind("a page of " if name.startswith(A_PAGE) else "", name.removeprefix(A_PAGE))]
    if "enum" in schema or "const" in schema:
        return [Kind(json.dumps(each)) for each in schema.get("enum") or [schema["const"]]]
    limits = " ".join(told.format(schema[key]) for key, told in LIMITS.items() if key in schema)
    if schema["type"] == "array":
        return [Kind(f"list of {limits} {each.before}", each.shape) for each in kind_of(schema["items"])]
    return [Kind(f"{schema.get('format', schema['type'])} {limits}".strip())]


def _field(name: str, schema: Schema, *, is_required: bool, where: str = "") -> dict[str, Any]:
    default = schema.get("default")
    return {
        "name": name,
        "where": where,
        "kinds": kind_of(schema),
        "is_optional": not is_required,
        "default": "" if is_required or default in (None, "", []) else json.dumps(default),
        "description": schema.get("description", ""),
    }


def _body(part: Schema | None) -> list[Kind]:
    return kind_of(part["content"]["application/json"]["schema"]) if part else []


def arranged(document: Schema, *, root: str) -> dict[str, Any]:
    """The context for core/api.html. Paging is told once, and not with every list."""
    sections: dict[str, list[dict[str, Any]]] = {}
    statuses: dict[int, str] = {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            errors = {status: each for status, each in operation["responses"].items() if status != 200}
            statuses |= {status: each["description"] for status, each in errors.items()}
            parameters = [
                _field(each["name"], each["schema"], is_required=each["required"], where=each["in"])
                for each in operation["parameters"]
                if each["in"] != "path" and each["name"] not in Paging.model_fields
            ]
            sections.setdefault(operation["tags"][0], []).append(
                operation
                | {
                    "method": method.upper(),
                    "parts": path.removeprefix(root).split("/"),
                    "who": operation["x-who"],
                    "parameters": parameters,
                    "takes": _body(operation.get("requestBody")),
                    "gives": _body(operation["responses"][200]),
                    "errors": list(errors),
                }
            )
    shapes = [
        (
            name,
            schema.get("description", ""),
            [
                _field(field, each, is_required=field in schema.get("required", ()))
                for field, each in schema["properties"].items()
            ],
        )
        for name, schema in sorted(document["components"]["schemas"].items())
        if not name.startswith(A_PAGE)
    ]
    return {"root": root, "sections": sections, "shapes": shapes, "statuses": sorted(statuses.items())}
