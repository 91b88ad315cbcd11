"""Plain text out of HTML, Markdown and links."""

import html
import re

_LINK = re.compile(
    r"\[\[(?:/r |[^\[\]|]*\|)?([^\[\]]*)\]\]"  # [[note|shown]], and Foundry's roll [[/r d6]]
    r"|@\w+\[[^\[\]]*\]\{([^{}]*)\}"  # Foundry's @UUID[address]{shown}
    r"|\[([^\[\]]*)\]\([^()]*\)"  # [shown](address)
)
_BREAK = re.compile(r"</?(?:p|br|li|div)\b[^<>]*>")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_UNDERSCORES = re.compile(r"(?<!\w)_+|(?<!_)_++(?!\w)")  # at a word's edge, not inside it


def plain(text: str) -> str:
    """One line. Most text has no markup, and looking for a character is far quicker than a pattern."""
    if "[" in text:
        text = _LINK.sub(lambda link: link[1] or link[2] or link[3] or "", text)
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub(" ", text))
    if "_" in text:
        text = _UNDERSCORES.sub("", text)
    if "&" in text:
        # Python refuses to read a number of thousands of digits.
        text = html.unescape(re.sub(r"&#(?=\d{9})", "&amp;#", text))
    return " ".join(text.replace("*", "").replace("`", "").split())
