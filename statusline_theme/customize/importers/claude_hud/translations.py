"""claude-hud's labels in its other languages."""

# Each English label has its translations into Simplified and Traditional Chinese.
_CHINESE = {
    "Context": ("上下文", "上下文"),
    "Usage": ("用量", "用量"),
    "Weekly": ("本周", "本週"),
    "Cache": ("缓存", "快取"),
    "Cache hit": ("缓存命中", "快取命中"),
    "Cost": ("费用", "費用"),
    "Today": ("今日", "今日"),
    "Tokens": ("词元", "Token"),
    "rules": ("规则", "規則"),
    "hooks": ("钩子", "Hook"),
    "Started": ("开始", "開始"),
    "Advisor": ("顾问", "顧問"),
    "Compactions": ("压缩次数", "壓縮次數"),
    "Limit reached": ("已达上限", "已達上限"),
    "All todos complete": ("全部完成", "全部完成"),
    "expired": ("已过期", "已過期"),
    "resets at": ("重置于", "重置於"),
    "resets in": ("重置剩余", "重置剩餘"),
    "at ": ("", ""),
    "{} elapsed": ("已过 {}", "已過 {}"),
    "in": ("输入", "輸入"),
    "cache": ("缓存", "快取"),
    "out": ("输出", "輸出"),
    "tok": ("词元", "tok"),
}
_SIMPLIFIED = {english: words[0] for english, words in _CHINESE.items()}
_TRADITIONAL = {english: words[1] for english, words in _CHINESE.items()}

# The keys are the values that `language` can have.
TRANSLATIONS: dict[str, dict[str, str]] = {
    "en": {},
    "zh": _SIMPLIFIED,
    "zh-Hans": _SIMPLIFIED,
    "zh-Hant": _TRADITIONAL,
    "zh-TW": _TRADITIONAL,
}
