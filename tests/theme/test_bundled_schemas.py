"""The JSON schemas accept all that is bundled."""

import json
import tomllib
from functools import cache

import pytest
from helpers import ROOT
from jsonschema import Draft7Validator

from statusline_theme import engine
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme


@cache
def theme(name, **appearance):
    return compile_theme(Environment(), name, appearance).valid_theme.theme


def rendered(data, scenario, width, depth="none"):
    return engine.render(scenarios()[scenario].request(data, width, {"color": depth}), Environment())


@cache
def fields_in(scenario):
    return rendered(theme("default"), scenario, 0).fields.data


def toml(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def validator(name):
    schema = json.loads((ROOT / f"schema/{name}.json").read_bytes())
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


@pytest.mark.parametrize(("kind", "pattern"), [("theme", "themes/*.toml"), ("palette", "themes/palettes/*.toml")])
def test_the_schemas_accept_every_bundled_file_and_no_typo(kind, pattern):
    for path in ROOT.glob(pattern):
        validator(kind).validate(toml(path))
    assert not validator(kind).is_valid({"colours": {}})


def test_the_fields_schema_accepts_every_scenario():
    for scenario in scenarios():
        validator("fields").validate(fields_in(scenario))
    assert not validator("fields").is_valid({"context": {"percent": "42"}})
