"""Opening the SQLite file safely, and saying plainly why it will not open."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from woundbook.campaign.storage.records import FORMAT
from woundbook.domain.errors import Refusal

SUFFIX = ".woundbook"
APPLICATION_ID = int.from_bytes(b"WNDB")
LOCK_SECONDS = 10


class FileProblem(Refusal):
    """The campaign file cannot be used."""


class CannotWrite(FileProblem):
    """It is read-only or locked, or the disk is full."""


class Damaged(FileProblem):
    """What was stored has been altered or lost. `entry` is the first bad one, where that is known."""

    def __init__(self, cause: str, entry: int | None = None) -> None:
        super().__init__(f"{cause} Nothing was changed. Go back to your last good copy of the file.")
        self.entry = entry


def is_writable(path: Path) -> bool:
    """The folder counts too: SQLite keeps its journal there during a write."""
    return all(os.access(p, os.W_OK) and p.stat().st_mode & 0o222 for p in (path, path.resolve().parent))


def connect(path: Path) -> sqlite3.Connection:
    """A connection that never creates a file. The rollback journal leaves the one file whole after each commit."""
    uri = path.resolve().as_uri() + "?mode=rw"
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=LOCK_SECONDS)
    try:
        connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = OFF; PRAGMA cache_size = -16000")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@contextmanager
def transaction(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """One transaction on a campaign file, rolled back unless the caller commits. A writer holds the lock throughout."""
    with explained(path):
        if not path.is_file():
            raise FileProblem(
                f"There is no campaign file at {path}. Check the name, or make one with `woundbook init`."
            )
        with closing(connect(path)) as connection:
            _check_identity(connection, path)
            if write and not is_writable(path):
                raise _read_only(path)
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            size = _pragma(connection, "page_count") * _pragma(connection, "page_size")
            if path.stat().st_size < size and _pragma_text(connection, "journal_mode") != "wal":
                raise Damaged(f"{path} has been cut short, perhaps by an unfinished copy.")
            yield connection


@contextmanager
def scratch_copy(connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """A private copy to work in, which SQLite spills to a temporary file if it is large."""
    with closing(sqlite3.connect("", isolation_level=None)) as copy:
        connection.backup(copy)
        copy.execute("BEGIN")
        yield copy


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """A new campaign file, which is gone again unless the block succeeds."""
    with explained(path):
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise FileProblem(f"{path} already exists, and was left as it is. Choose another name.") from None
        try:
            with closing(connect(path)) as connection:
                connection.execute("PRAGMA page_size = 8192")
                connection.execute("BEGIN IMMEDIATE")
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                yield connection
                connection.commit()
        except BaseException:
            path.unlink()
            raise


def format_of(connection: sqlite3.Connection) -> int:
    """The newest format among the file's records. An older Woundbook refuses the file by this number."""
    return _pragma(connection, "user_version")


def set_format(connection: sqlite3.Connection, number: int) -> None:
    """Part of the open transaction, like any other write."""
    connection.execute(f"PRAGMA user_version = {number}")


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(_pragma_text(connection, name))


def _pragma_text(connection: sqlite3.Connection, name: str) -> str:
    return str(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _check_identity(connection: sqlite3.Connection, path: Path) -> None:
    if _pragma(connection, "application_id") != APPLICATION_ID:
        raise _foreign(path)
    if (found := _pragma(connection, "user_version")) > FORMAT:
        raise newer_format(str(path), found)


def newer_format(what: str, found: int) -> FileProblem:
    return FileProblem(f"{what} is in format {found}, newer than this Woundbook's {FORMAT}. Upgrade Woundbook.")


def _foreign(path: Path) -> FileProblem:
    return FileProblem(f"{path} is not a Woundbook campaign, and was left as it is. Name another with --campaign.")


def _read_only(path: Path) -> CannotWrite:
    return CannotWrite(f"{path} or its folder is read-only, so nothing was recorded. Allow writing, or use a copy.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's and the system's errors into plain refusals."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
        if code in ("BUSY", "LOCKED"):
            raise CannotWrite(
                f"{path} is locked by another program, so nothing was recorded. Let that finish, then try again."
            ) from error
        if code in ("FULL", "IOERR"):
            raise CannotWrite(
                f"{path} could not be written: the disk is full or failing, or a file-size limit was reached. "
                "Nothing was recorded. Free some space, then try again."
            ) from error
        if code == "CANTOPEN":
            raise CannotWrite(f"{path} cannot be opened. Check its permissions and its folder's.") from error
        if code in ("READONLY", "PERM"):
            raise _read_only(path) from error
        raise (_foreign(path) if code == "NOTADB" else Damaged(f"{path} is damaged ({error}).")) from error
    except OSError as error:
        raise FileProblem(f"{path} cannot be used: {error.strerror}. Check the name and the folder.") from error
