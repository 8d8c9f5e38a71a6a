"""The library's messages name the command line's flags. Here they get Python's keywords."""

import re

_KEYWORDS = {
    "from": "source",
    "to": "target",
    "header": "header=True",
    "no-header": "header=False",
    "directed": "directed=True",
} | {
    flag: flag.replace("-", "_")
    for flag in "all bound columns distinct format max-solutions puzzle rule set task time-limit".split()
}
_FLAG = re.compile(rf"`--({'|'.join(_KEYWORDS)})(?: ([\w,-]+))?`")


def in_python(message: str) -> str:
    """The message with `task="cover"` for `--task cover`, and so on."""
    message = message.replace("`from` and `to`", "`source` and `target`")
    return _FLAG.sub(lambda found: f"`{_KEYWORDS[found[1]]}{_value(found[1], found[2])}`", message)


def _value(flag: str, word: str | None) -> str:
    if word is None:
        return ""
    if flag == "columns" and word.replace(",", "").isdecimal():
        return f"={tuple(int(column) - 1 for column in word.split(',') if column)}"
    return f"={word}" if word.isdecimal() else f'="{word}"'
