"""What the agent is doing in each preview scenario."""

from statusline_theme.sources.base import Query
from statusline_theme.values import Facts


def sample_facts(query: Query) -> Facts:
    return {}
