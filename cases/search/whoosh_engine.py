"""The keyword index on Whoosh: a folder for each rebuild, and a file that names the live one.

Whoosh checks nothing that it reads, so that file also holds a checksum of each of the index's.
"""

import json
import secrets
import shutil
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from whoosh import query
from whoosh.codec.whoosh3 import W3Codec
from whoosh.filedb.filestore import FileStorage

from cases.content import CaseContent
from cases.search.engine import DamagedIndexError, SearchUnavailableError
from cases.search.scores import Keys, Scores
from cases.search.whoosh_reader import Vocabularies, WhooshReader, document, schema

Answer = TypeVar("Answer")

# Most terms are in a case or two, and so few postings only grow when compressed.
_CODEC = W3Codec(compression=0)


class WhooshEngine:
    def __init__(self, folder: Path, version: str) -> None:
        self._folder = folder
        self._version = version
        self._state_file = folder / "state.json"
        self._thread_lock = threading.RLock()  # a reader is for one thread at a time
        self._reader: WhooshReader | None = None
        self._vocabularies: Vocabularies = {}
        self._position: str | None = None
        self._checked_files: dict[Path, tuple[int, int]] = {}

    def is_at(self, position: str) -> bool:
        # The files are read as needed, so a change to one would show in the next answer.
        try:
            return self._position == position and self._checked_files == _marks(self._checked_files)
        except OSError:
            return False

    def position(self) -> str | None:
        try:
            self._open()
        except DamagedIndexError:
            self._position = None
        return self._position

    def rebuild(self, cases: Iterable[CaseContent], position: str) -> None:
        fresh = self._folder / secrets.token_hex(6)
        try:
            fresh.mkdir(parents=True)
            with _storage(fresh).create_index(schema()).writer(limitmb=256, codec=_CODEC) as writer:
                _add(writer, cases)
            self._publish(fresh, position)
        except OSError as error:
            shutil.rmtree(fresh, ignore_errors=True)
            why = f"its index cannot be written ({error.strerror})"
            raise SearchUnavailableError(why) from error
        for old in self._folder.iterdir():
            if old.is_dir() and old != fresh:
                shutil.rmtree(old, ignore_errors=True)

    def update(self, cases: Iterable[CaseContent], stale: Iterable[str], position: str) -> None:
        with self._reading():
            live = self._folder / self._state()["folder"]
            with _storage(live).open_index().writer(codec=_CODEC) as writer:
                writer.delete_by_query(query.Or([query.Term("slug", slug) for slug in stale]))
                _add(writer, cases)
            # After a crash before this, the checksums are wrong, and the index is rebuilt.
            self._publish(live, position)

    def scores(self, terms: Sequence[str]) -> Scores:
        return self._ask(lambda reader: reader.scores(terms))

    def frequencies(self, terms: Sequence[str]) -> dict[str, int]:
        return self._ask(lambda reader: reader.frequencies(terms))

    def with_phrase(self, phrase: Sequence[str]) -> Keys:
        return self._ask(lambda reader: reader.with_phrase(phrase))

    def nearest_word(self, word: str, edits: int) -> str | None:
        return self._ask(lambda reader: reader.nearest_word(word, edits))

    def completion(self, prefix: str) -> str | None:
        return self._ask(lambda reader: reader.completion(prefix))

    def _ask(self, question: Callable[[WhooshReader], Answer]) -> Answer:
        with self._reading():
            if not self._reader:
                raise LookupError("the index has not been opened")
            return question(self._reader)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with self._thread_lock:
            try:
                yield
            # A damaged file surfaces as anything from struct.error to UnpicklingError.
            except Exception as error:
                raise DamagedIndexError from error

    def _state(self) -> Any:
        return json.loads(self._state_file.read_bytes())

    def _publish(self, live: Path, position: str) -> None:
        state = {"folder": live.name, "position": position, "version": self._version}
        draft = self._state_file.with_suffix(".new")
        draft.write_text(json.dumps(state | {"checksums": _checksums(live)}))
        draft.replace(self._state_file)
        self._open()

    def _open(self) -> None:
        with self._reading():
            state = self._state()
            live = self._folder / state["folder"]
            marks = _marks(live.iterdir())
            if state["version"] != self._version or state["checksums"] != _checksums(live):
                raise LookupError("the index was built by other rules, or has changed since")
            reader = WhooshReader(_storage(live).open_index().reader(), self._vocabularies)
            if self._reader:
                self._reader.close()
            self._reader, self._position = reader, state["position"]
            self._checked_files = marks


def _storage(folder: Path) -> Any:
    # What Whoosh maps it then also copies, so each worker would hold the whole index twice.
    return FileStorage(str(folder), supports_mmap=False)


def _checksums(folder: Path) -> dict[str, int]:
    return {path.name: _checksum(path) for path in folder.iterdir() if path.is_file()}


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while piece := file.read(2**20):  # a segment can be hundreds of megabytes
            checksum = zlib.crc32(piece, checksum)
    return checksum


def _marks(paths: Iterable[Path]) -> dict[Path, tuple[int, int]]:
    return {path: (status.st_size, status.st_ctime_ns) for path in paths if (status := path.stat())}


def _add(writer: Any, cases: Iterable[CaseContent]) -> None:
    for case in cases:
        writer.add_document(**document(case))
