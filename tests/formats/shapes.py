"""The stored shapes as a sorted list of facts, one to a line, so that a change shows plainly in a diff.

Classes may be renamed freely, since no record holds their names: a fact is about a path through the stored JSON.
"""

import json

from pydantic import TypeAdapter

TAGS = ("kind", "type", "verb")
LISTED_ONCE = {"Step": "step", "Rules": "rules"}
LISTS_OF_PEOPLE = ("people[]", "without[]", "half[]")
LIMITS = ("minimum", "maximum", "exclusiveMinimum", "minLength", "maxLength", "minItems", "maxItems", "pattern")


def facts_about(record_type):
    schema = TypeAdapter(record_type).json_schema()
    definitions = schema["$defs"]
    facts = set(_facts("record", schema, definitions))
    for name, path in LISTED_ONCE.items():
        facts.update(_facts(path, definitions[name], definitions))
    return sorted(facts)


def _facts(path, schema, definitions):
    if "default" in schema:
        yield f"{path}: defaults to {json.dumps(schema['default'], sort_keys=True)}"
    for limit in LIMITS:
        if limit in schema:
            yield f"{path}: {limit} {schema[limit]}"
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        if name in LISTED_ONCE:
            yield f"{path}: may be {LISTED_ONCE[name]}"
        else:
            yield from _facts(path, definitions[name], definitions)
    for choice in schema.get("anyOf", []) + schema.get("oneOf", []):
        yield from _facts(path, choice, definitions)

    if "const" in schema or "enum" in schema:
        for value in schema.get("enum") or [schema["const"]]:
            yield f"{path}: may be {json.dumps(value)}"
    elif "properties" in schema:
        yield from _fields(path, schema, definitions)
    elif "type" in schema:
        yield f"{path}: may be {schema['type']}"
        yield from _contents(path, schema, definitions)


def _fields(path, schema, definitions):
    for tag in TAGS:
        if "const" in schema["properties"].get(tag, {}):
            path += f"<{schema['properties'][tag]['const']}>"
    if path.endswith(LISTS_OF_PEOPLE) and schema["title"] != "Span":  # the others have no tag but their one field
        path += f"<{schema['title']}>"
    for name, field in schema["properties"].items():
        if name in schema.get("required", ()):
            yield f"{path}.{name}: required"
        yield from _facts(f"{path}.{name}", field, definitions)


def _contents(path, schema, definitions):
    for position, item in enumerate(schema.get("prefixItems", ())):
        yield from _facts(f"{path}[{position}]", item, definitions)
    for key, mark in (("items", "[]"), ("additionalProperties", "{}"), ("propertyNames", "{key}")):
        if isinstance(schema.get(key), dict):
            yield from _facts(path + mark, schema[key], definitions)
