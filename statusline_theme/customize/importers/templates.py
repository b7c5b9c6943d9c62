"""The expressions, templates and glyphs that more than one importer writes into its themes."""

# These are expressions. The sums have no brackets, so add them before applying a filter.
TOTAL_TOKENS = "session.input_tokens + session.output_tokens"
CACHED_TOKENS = "session.cached_tokens + session.cache_write_tokens | default(0)"
LAST_REQUEST_USAGE = "raw.context_window.current_usage"

# These are templates.
SESSION_COST = "{{ cost.usd | money }}"
SESSION_COST_OR_CREDITS = "{{ cost.usd | money | default('%.2f credits' % cost.credits) }}"
TODAY_COST = "{{ today.usd | money }}"
FOLDER_NAME = "{{ dir.name | shorten(40) }}"
SHORT_FOLDER_NAME = "{{ dir.name | shorten(16) }}"
BRANCH = "{{ git.branch | shorten(40) }}"
SHORT_BRANCH = "{{ git.branch | shorten(16) }}"
BRANCH_URL = "{{ git.url }}/tree/{{ git.branch | urlencode }}"

POWERLINE_ARROW = "\ue0b0"
