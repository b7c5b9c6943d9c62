"""The colours of claude-powerline's own themes: a fill and a text colour for each of `KEYS`."""

KEYS = (
    *("directory", "git", "model", "session", "block", "today", "tmux", "context", "contextWarning"),
    *("contextCritical", "metrics", "version", "env", "weekly", "agent", "thinking", "cacheTimer"),
)
# Each theme lists `FILL/TEXT` as hex digits, in the order of `KEYS`.
_PAIRS = {
    "dark": """
        8b4513/ffffff 404040/ffffff 2d2d2d/ffffff 202020/00ffff 2a2a2a/87ceeb 1a1a1a/98fb98
        2f4f2f/90ee90 4a5568/cbd5e0 92400e/fbbf24 991b1b/fca5a5 374151/d1d5db 3a3a4a/b8b8d0
        2d2d3d/d0a0d0 2a2a3a/a0c4e8 2a2a4a/b0a8e0 2a2a3a/c792ea 1f3a1f/90ee90""",
    "light": """
        ff6b47/ffffff 4fb3d9/ffffff 87ceeb/000000 da70d6/ffffff 6366f1/ffffff 10b981/ffffff
        32cd32/ffffff 718096/ffffff d97706/ffffff dc2626/ffffff 6b7280/ffffff 8b7dd8/ffffff
        d45dbf/ffffff 4f46e5/ffffff 7c3aed/ffffff 7c3aed/ffffff 059669/ffffff""",
    "nord": """
        434c5e/d8dee9 3b4252/a3be8c 4c566a/81a1c1 2e3440/88c0d0 3b4252/81a1c1 2e3440/8fbcbb
        2e3440/8fbcbb 5e81ac/eceff4 d08770/2e3440 bf616a/eceff4 b48ead/2e3440 434c5e/88c0d0
        3b4252/b48ead 3b4252/88c0d0 4c566a/b48ead 3b4252/b48ead 3b4252/a3be8c""",
    "tokyo-night": """
        2f334d/82aaff 1e2030/c3e88d 191b29/fca7ea 222436/86e1fc 2d3748/7aa2f7 1a202c/4fd6be
        191b29/4fd6be 414868/c0caf5 ff9e64/1a1b26 f7768e/1a1b26 3d59a1/c0caf5 292e42/bb9af7
        24283b/fca7ea 24283b/7dcfff 2d2b55/bb9af7 2f2a3d/bb9af7 1f2e2a/9ece6a""",
    "rose-pine": """
        26233a/c4a7e7 1f1d2e/9ccfd8 191724/ebbcba 26233a/f6c177 2a273f/eb6f92 232136/9ccfd8
        26233a/908caa 393552/e0def4 f6c177/191724 eb6f92/191724 524f67/e0def4 2a273f/c4a7e7
        21202e/eb6f92 21202e/c4a7e7 2a273f/c4a7e7 26223a/c4a7e7 1f2d2e/9ccfd8""",
    "gruvbox": """
        504945/ebdbb2 3c3836/b8bb26 665c54/83a598 282828/8ec07c 3c3836/83a598 282828/fabd2f
        282828/fe8019 458588/ebdbb2 d79921/282828 cc241d/ebdbb2 d3869b/282828 504945/8ec07c
        3c3836/d3869b 3c3836/8ec07c 504945/d3869b 3c3046/d3869b 3c3836/b8bb26""",
}
THEMES = {
    name: {key: (f"#{pair[:6]}", f"#{pair[7:]}") for key, pair in zip(KEYS, pairs.split(), strict=True)}
    for name, pairs in _PAIRS.items()
}
