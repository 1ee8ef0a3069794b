"""Checks request bodies against Discord's own OpenAPI description, where that is present."""

import json
from functools import cache

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from tests.loopback.errors import Rejection
from tests.shared import SHARED_DATA

DESCRIPTION = SHARED_DATA / "discord-openapi.json"


@cache
def _description():
    description = json.loads(DESCRIPTION.read_text(encoding="utf-8"))
    # discord.py sends some ids as numbers, and Discord takes them.
    description["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return description


@cache
def _validator(method, path):
    description = _description()
    operation = description["paths"][path][method.lower()]
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": description["components"]})


def check_body(method, path, body):
    if error := best_match(_validator(method, path).iter_errors(body)):
        raise Rejection(50035, f"OpenAPI, at {error.json_path}: {error.message[-300:]}")
