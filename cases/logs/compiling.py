"""Hyperscan's compiled patterns, kept on disk because the rules take half a second."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import hyperscan

_folder: Path | None = None


def keep_compiled_in(folder: Path) -> None:
    """Until this is called, each process compiles for itself."""
    global _folder
    _folder = folder


@cache
def compiled(name: str, patterns: tuple[str, ...], flags: int) -> hyperscan.Database:
    if not _folder:
        return _compile(patterns, flags)
    path, stamp = _folder / name, hashlib.sha256(repr((patterns, flags)).encode()).digest()
    # Hyperscan itself refuses what is damaged, or is for another version or processor.
    with suppress(OSError, hyperscan.error):
        if (stored := path.read_bytes()).startswith(stamp):
            return hyperscan.loadb(stored.removeprefix(stamp), hyperscan.HS_MODE_BLOCK)
    database = _compile(patterns, flags)
    # The file only saves time, so a full disk or a racing process is no reason to fail.
    with suppress(OSError):
        _folder.mkdir(exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(stamp + hyperscan.dumpb(database))
        draft.replace(path)
    return database


def _compile(patterns: tuple[str, ...], flags: int) -> hyperscan.Database:
    database = hyperscan.Database()
    encoded = [pattern.encode() for pattern in patterns]
    database.compile(encoded, ids=list(range(len(encoded))), flags=flags)
    return database
