"""A line as the words that identify its message."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from math import fsum

# A version is one word; every other compound (ffi.h, pthread_create) is its parts.
_WORD = re.compile(r"\d+(?:\.\d+)+|[^\W_]+\+*")
_COMPOUND = re.compile(r"\b(?:_*[^\W\d_][^\W_]*(?:(?:[_.-]+|::)[^\W_]+)+|_\w+)")
# Short words keep their endings, or pipes would be pip and note not.
_ENDING = re.compile(r"(?:(?<=[a-z]{4})(?:ing|ed|e)|(?<=[a-z]{3})(?<!s)(?=s$))s?$")
_MANGLED = re.compile(r"\b_?_Z\w+")
_NAME_LENGTH = re.compile(r"[1-9]\d?")

_IN_PATH = r"[^\s'\"`(\[=,]"
_SOURCE_LINE = rf"{_IN_PATH}*\.[a-z+]{{1,5}}(?::\d+|\(\d+|:\(\.[^)\s]*)[\d:,)]*"
# A relative path with one slash may be a name: Eigen/Dense, linux/arm64.
_FOLDERS = rf"(?:{_IN_PATH}*?[/\\]|(?=[/\\.~$@])){_IN_PATH}*[/\\]"
# Where it happened says nothing of what happened.
_PLACE = re.compile(rf"(?<!{_IN_PATH})(?:{_SOURCE_LINE}|{_FOLDERS})")


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    word = word.lower()
    return _ENDING.sub("", word) if word.endswith(("ing", "ed", "e", "s")) else word


def all_words(text: str) -> list[str]:
    return list(map(stem, _WORD.findall(text)))


def message_of(line: str) -> str:
    """The line without its folders and source positions, and with C++ symbols spelled out."""
    if "_Z" in line:
        line = _MANGLED.sub(_demangle, line)
    return _PLACE.sub(" ", line) if "/" in line or "." in line or "\\" in line else line


def message_words(line: str) -> list[str]:
    return list(chain.from_iterable(map(_message_words_in, line.split())))


@lru_cache(maxsize=4096)
def _message_words_in(chunk: str) -> tuple[str, ...]:
    return (stem(chunk),) if chunk.isalpha() else tuple(all_words(message_of(chunk)))


def pairs(words: Sequence[str]) -> list[str]:
    return list(map(" ".join, pairwise(words)))


def weigh(weights: Mapping[str, float], terms: Iterable[str]) -> float:
    # Exactly, because the order of a set differs from one process to the next.
    return fsum(map(weights.__getitem__, terms))


def compounds(text: str) -> list[str]:
    """The names that are made of several words, such as torch._C and pkg-config."""
    return _COMPOUND.findall(text.lower())


def joined_pairs(text: str) -> set[str]:
    """The pairs of words that stand together inside one name."""
    return {pair for name in compounds(text) for pair in pairs(all_words(name))}


def chunks_of(line: str, span: range) -> list[str]:
    """The blank-separated parts of a line that hold those of its message words."""
    chunks, seen = [], 0
    for chunk in line.split():
        first, seen = seen, seen + len(_message_words_in(chunk))
        if first < span.stop and seen > span.start:
            chunks.append(chunk)
    return chunks


def _demangle(symbol: re.Match[str]) -> str:
    """Each name in a mangled symbol follows its length: _ZN3c104cuda9SetDeviceEi."""
    names, rest = [], symbol[0]
    while length := _NAME_LENGTH.search(rest):
        end = length.end() + int(length[0])
        names.append(rest[length.end() : end])
        rest = rest[end:]
    return "::".join(names) or symbol[0]
