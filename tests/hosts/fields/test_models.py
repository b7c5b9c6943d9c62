"""A model's name, from the label or id that a host sends."""

import pytest
from helpers import check_fields


def test_an_effort_that_is_new_to_us_in_copilots_label():
    check_fields({"model": {"display_name": "gpt-9 · ultra"}}, "copilot", model__name="gpt-9", model__effort="ultra")


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ({"id": "us.anthropic.claude-sonnet-4-5-20250929-v1:0"}, {"name": "Sonnet 4.5"}),
        ({"display_name": "gpt-5 (3x) (high)"}, {"name": "gpt-5", "multiplier": 3, "effort": "high"}),
        ({"display_name": "gpt-5 · xhigh · 1.1M context"}, {"name": "gpt-5", "effort": "xhigh"}),
        ({"display_name": "Auto → Claude Opus 4.7"}, {"short": "Opus 4.7"}),
        ({"display_name": "Opus 4.6 (1M context)"}, {"name": "Opus 4.6", "effort": None}),
        ({"display_name": "Ollama · mistral"}, {"name": "Ollama · mistral", "effort": None}),
        ({"display_name": "Router · Qwen: Qwen3 Coder (free)"}, {"short": "Qwen3 Coder", "effort": None}),
        ({"display_name": "arn:aws:bedrock:eu-west-1:123456789012:provisioned-model/abc"}, {"name": "Bedrock"}),
        (
            {"id": "arn:aws:bedrock:x:123456789012:inference-profile/us.anthropic.claude-opus-4-6-v1"},
            {"name": "Opus 4.6"},
        ),
        (
            {"display_name": "projects/acme/locations/eu/publishers/anthropic/models/claude-opus-4-6"},
            {"name": "Opus 4.6"},
        ),
        ({"display_name": "/home/me/models/qwen3.gguf"}, {"name": "qwen3.gguf"}),
    ],
)
def test_model_names(model, expected):
    check_fields({"model": model}, **{f"model__{key}": value for key, value in expected.items()})
