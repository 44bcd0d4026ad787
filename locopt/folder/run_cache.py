"""The finished runs of a study, one file each, so that the same command can finish the rest."""

from __future__ import annotations

import gzip
import re
from dataclasses import dataclass
from pathlib import Path

from locopt.folder.files import DAMAGED_GZIP, compressed, inside, write_atomically

RUNS = "record/runs"
RUN_FILE = re.compile(r"(\d+-\w+)\.json\.gz")


@dataclass(frozen=True)
class RunCache:
    """Each file holds the JSON {"fingerprint": …, "run": …}, and is served only for that fingerprint.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     RunCache(Path(folder), "ours").put("0-1", b"42")
    ...     RunCache(Path(folder), "ours").get("0-1"), RunCache(Path(folder), "theirs").get("0-1")
    (b'42', None)
    """

    folder: Path
    fingerprint: str | None

    def names(self) -> list[str]:
        """Of all the runs in the folder, whole or not."""
        matches = (RUN_FILE.fullmatch(file.name) for file in (self.folder / RUNS).glob("*"))
        return [match[1] for match in matches if match]

    def files(self) -> list[str]:
        return [_file_of(name) for name in self.names()]

    def count_whole(self) -> int:
        return sum(self.get(name) is not None for name in self.names())

    def get(self, name: str) -> bytes | None:
        """A finished run, unless it is absent, damaged or another scenario's."""
        try:
            content = gzip.decompress((self.folder / _file_of(name)).read_bytes())
        except (FileNotFoundError, *DAMAGED_GZIP):
            return None
        if not content.startswith(self._opening):
            return None
        return content.removeprefix(self._opening).removesuffix(b"}")

    def put(self, name: str, content: bytes) -> None:
        write_atomically(inside(self.folder, _file_of(name)), compressed(self._opening + content + b"}"))

    @property
    def _opening(self) -> bytes:
        return f'{{"fingerprint":"{self.fingerprint}","run":'.encode()


def _file_of(name: str) -> str:
    return f"{RUNS}/{name}.json.gz"
