"""Who may mark. Each marker's link holds a secret token of their own."""

import secrets
from pathlib import Path

from pydantic import BaseModel, ValidationError

from brewgrade.errors import UserError, unknown
from brewgrade.gradebook.rows import user

LONGEST_NAME = 60


class LinksFile(BaseModel):
    port: int = 0  # Taken again, so that open pages find a restarted server.
    tokens: dict[str, str] = {}  # By marker.


class Links:
    """The tokens have a file of their own, so that a copy of the gradebook gives no access."""

    def __init__(self, out: Path) -> None:
        self._path = out / ".marking-links.json"
        self.owner = user() or "instructor"
        self.owner_token = secrets.token_urlsafe(24)  # It lasts as long as this server.

    def marker_of(self, token: str) -> str | None:
        """Reads the file each time, so that a withdrawal takes effect at once."""
        for name, known in [(self.owner, self.owner_token), *self.read().tokens.items()]:
            if secrets.compare_digest(token.encode(errors="replace"), known.encode()):
                return name
        return None

    def add(self, name: str) -> None:
        """A marker who has a link keeps it."""
        name, stored = " ".join(name.split()), self.read()
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise UserError(f"A marker's name must be 1 to {LONGEST_NAME} visible characters.")
        if name.casefold() not in map(str.casefold, stored.tokens):
            stored.tokens[name] = secrets.token_urlsafe(24)
            self._write(stored)

    def withdraw(self, name: str) -> None:
        stored = self.read()
        spellings = {each.casefold(): each for each in stored.tokens}
        if name.casefold() not in spellings:
            raise UserError(unknown("marker", name, stored.tokens))
        del stored.tokens[spellings[name.casefold()]]
        self._write(stored)

    def remember_port(self, port: int) -> None:
        self._write(self.read().model_copy(update={"port": port}))

    def read(self) -> LinksFile:
        try:
            return LinksFile.model_validate_json(self._path.read_bytes())
        except FileNotFoundError:
            return LinksFile()
        except (OSError, ValidationError) as error:
            raise UserError(f"Cannot read {self._path}. Delete it to make new links.") from error

    def _write(self, stored: LinksFile) -> None:
        partial = self._path.with_suffix(".partial")
        try:
            partial.touch(mode=0o600)
            partial.write_text(stored.model_dump_json(), encoding="utf-8")
            partial.replace(self._path)
        except OSError as error:
            raise UserError(f"Cannot write {self._path}: {error.strerror}.") from error
