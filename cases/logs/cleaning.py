"""One line as its tool printed it, without what terminals, runners and forums added."""

import html
import json
import re
from typing import NamedTuple

MAX_LINE_LENGTH = 2000
# A JSON record must be whole to be parsed, and colours can be most of a line.
_MAX_RAW_LENGTH = 16_000
# `in` finds a number among bytes several times as fast as it finds b"\r".
_RETURN = ord("\r")


class Prefix(NamedTuple):
    """What a runner puts before each line. One space after it goes too; indentation stays."""

    name: str
    pattern: str
    example: str


# Most lines of a CI log start with these, and `re` takes `(?:a|)` much faster than `(?:a)?`.
_TIME = r"\d\d:\d\d:\d\d(?:[.,]\d{1,9}|)"
_DATE_TIME = rf"\d\d\d\d[-/]\d\d[-/]\d\d[T ]{_TIME}(?:Z|[+-]\d\d:?\d\d| UTC|)"
_UNIT = r"[\w.-]{1,64} [\w./@-]{1,64}"

PREFIXES = [
    Prefix("gitlab", rf"{_DATE_TIME} \d\d[OE](?:\+|(?= |$))", "2025-01-02T03:04:05.678901Z 01O"),
    Prefix("containerd", rf"{_DATE_TIME} std(?:out|err) [FP]", "2025-01-02T03:04:05Z stderr F"),
    Prefix("journald-iso", rf"{_DATE_TIME} {_UNIT}\[\d+\]:", "2025-01-02T03:04:05Z web app[7]:"),
    Prefix("timestamp", rf"{_DATE_TIME}:?(?= |$)", "2025-01-02T03:04:05.6789012Z"),
    Prefix("jenkins", rf"\[(?:{_DATE_TIME}|{_TIME})\]", "[2025-01-02T03:04:05.678Z]"),
    Prefix("clock", rf"{_TIME}(?: (?= )|(?= |$))", "03:04:05"),
    Prefix("uptime", r"\[ *\d+(?:s|\.\d{3,6})\]", "[   19s]"),
    Prefix("quote", r">(?= |$)", ">"),
    Prefix("buildkit", r"#\d{1,3}(?: \d+\.\d{1,3}(?= |$)|(?= ERROR| \[))", "#12 34.56"),
    Prefix("buildkit-summary", r"\d{1,4}\.\d{2,3}(?= |$)", "34.56"),
    Prefix(
        "journald",
        rf"[A-Z][a-z]{{2}} [ \d]\d {_TIME} {_UNIT}(?:\[\d+\])?:",
        "Jan  2 03:04:05 web app[7]:",
    ),
    Prefix("compose", r"[A-Za-z][\w.-]{0,63}+ {1,40}+\|(?= |$)", "web-1  |"),
    Prefix(
        "gh-run-view",
        rf"[^\t]{{1,99}}+\t[^\t]{{1,99}}+\t{_DATE_TIME}",
        "test\tRun make\t2025-01-02T03:04:05Z",
    ),
    Prefix("rank", r"\[(?:[Rr]ank ?|default)?\d{1,5}\](?::|(?= |$))", "[rank0]:"),
    Prefix("srun", r" {0,3}\d{1,4}:(?= |$)", "3:"),
    Prefix("mpirun", r"\[\d+,\d+\]<std(?:out|err)>:", "[1,0]<stderr>:"),
    Prefix("ray", r"\([\w. ]{0,64}pid=\d+[^)]{0,40}\)", "(Worker pid=42)"),
    Prefix("kubectl", r"\[pod/\S{1,200}\]", "[pod/web-1/app]"),
    Prefix("heroku", r"(?:app|heroku)\[\w+\.\d+\]:", "app[web.1]:"),
    Prefix("git-remote", r"remote:(?= |$)", "remote:"),
    Prefix("msbuild", r" {0,6}\d{1,3}>", "1>"),
    Prefix("mock", r"DEBUG(?: util\.py:\d+)?:(?= )", "DEBUG util.py:446:"),
    Prefix("macports", r":(?:info|debug):\w+", ":info:build"),
    Prefix("box", r" {0,8}[│|](?= )", "│"),
]

_DATED = [prefix.pattern for prefix in PREFIXES if prefix.pattern.startswith(_DATE_TIME)]
# The date is read once, whichever of those follows it.
_ANY_PREFIX = "|".join([
    f"{_DATE_TIME}(?:{'|'.join(pattern.removeprefix(_DATE_TIME) for pattern in _DATED)})",
    *(prefix.pattern for prefix in PREFIXES if prefix.pattern not in _DATED),
])  # fmt: skip
_PREFIXES = re.compile(f"(?:(?:{_ANY_PREFIX}) ?){{1,6}}+", re.ASCII)
_ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-9;?]*+[ -/]?[@-~]|\][^\x07\x1b]*+(?:\x07|\x1b\\)|[(][AB])")
# What is left of a colour code once its escape character is lost or spelled out.
_COLOUR_REMNANT = re.compile(
    r"(?:\^\[|[←␛\ufffd?]|\\(?:e|033|x1[bB]|u001[bB])|#033|ESC)?"
    r"\[(?:\d{1,3}(?:;\d{1,3}){0,9}m(?!s?\]|\d+s\])|[012]K|m(?=\S{0,6}\[K|$)|K(?![a-z]{2,}\]))"
)
_HAS_REMNANT = re.compile(r"\[(?:[\d;]{1,40}[mK]|m\S{0,6}\[K)")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_HTML = re.compile(
    r"&(?:[a-z]{2,6}|#\d{2,5}|#x[0-9a-fA-F]{2,4});|</?(?:font|span|pre|code|br)\b[^<>]{0,99}>"
)
_MARKUP = re.compile(r"\s*(?:(?:```|~~~)[\w-]*$|_?\*\*(?:#+ )?(?=[^\s*])|`+(?=[^`]*+`*$))")
_TYPOGRAPHY = {
    "‘": "'", "’": "'", "“": '"', "”": '"', "–": "--", "—": "--", "…": "...",
    "\xa0": " ", "\ufeff": "", "\u200b": "", "\ufffd": "",
}  # fmt: skip
_TYPOGRAPHIC = re.compile(f"[{''.join(_TYPOGRAPHY)}]")
_MESSAGE_FIELDS = (
    "log", "message", "msg", "MESSAGE", "@message", "Output", "event", "text", "textPayload",
    "error", "err", "exception", "exc_info", "stack", "stack_trace", "stacktrace", "traceback",
)  # fmt: skip


def clean(raw: bytes) -> str:
    """The text of a line, with its indentation, cut at MAX_LINE_LENGTH."""
    raw = raw.rstrip()
    if _RETURN in raw:
        raw = _last_drawn(raw)
    text = raw[:_MAX_RAW_LENGTH].decode("utf-8", "ignore")
    if '"' in text:
        text = _unpacked(text)
    if "\x1b" in text:
        text = _ESCAPE_CODE.sub("", text)
    if "[" in text and _HAS_REMNANT.search(text):
        text = _COLOUR_REMNANT.sub("", text)
    if "&" in text or "<" in text:
        text = _HTML.sub(_from_html, text)
    if not text.isascii():
        text = _TYPOGRAPHIC.sub(lambda found: _TYPOGRAPHY[found[0]], text)
    if not text.isprintable():
        text = _CONTROL.sub("", text)
    if prefixes := _PREFIXES.match(text):
        text = text[prefixes.end() :]
        if '"' in text:
            text = _unpacked(text)
    if ("`" in text or "**" in text) and (markup := _MARKUP.match(text)):
        text = text[markup.end() :].rstrip("`*_")
    return text[:MAX_LINE_LENGTH].rstrip()


def has_prefix(raw: bytes) -> bool:
    return _PREFIXES.match(raw[:MAX_LINE_LENGTH].decode(errors="ignore")) is not None


def json_message(line: str | bytes) -> bytes | None:
    """The text of a JSON string, or the message and stack trace of a JSON log record."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if isinstance(record, str):
        record = {"message": record}
    parts = [record[name] for name in _MESSAGE_FIELDS if isinstance(record.get(name), str)]
    if not parts:
        return None
    return "\n".join(part.rstrip() for part in parts).encode(errors="ignore")


def _unpacked(text: str) -> str:
    message = json_message(text) if text.startswith(('{"', '"')) else None
    return text if message is None else message.replace(b"\n", b" ").decode()


def _last_drawn(raw: bytes) -> bytes:
    """What a terminal shows of a line that carriage returns drew several times."""
    drawings = reversed(raw.rsplit(b"\r", 3))
    return next((drawn for drawn in drawings if drawn not in (b"", b"\x1b[0m", b"\x1b[0K")), b"")


def _from_html(found: re.Match[str]) -> str:
    return "" if found[0].startswith("<") else html.unescape(found[0])
