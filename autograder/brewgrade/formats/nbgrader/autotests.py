"""Turns each `### AUTOTEST` line into all that its checks need, but for the solution's values.

Those come from running the solution, which the grader does: see `kernel/autotests.py`.
"""

from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from brewgrade.digests import digest
from brewgrade.errors import UserError
from brewgrade.formats.nbgrader.config import CourseConfig
from brewgrade.formats.peers import SourceCell
from brewgrade.kernel.autotests import AUTOTEST, SOLUTIONS_VALUE

if TYPE_CHECKING:
    from jinja2 import Template


class Autotests:
    def __init__(self, config: CourseConfig, folder: Path) -> None:
        self._config = config
        own, shared = (each / config.autotest_filename for each in (folder, config.folder))
        self._path = own if own.is_file() else shared

    def prepare(self, source: SourceCell, code: str) -> str:
        lines: list[str] = []
        needs_setup = True
        for line in code.split("\n"):
            before, delimiter, snippets = line.partition(self._config.autotest_delimiter)
            if not delimiter or not line.strip().startswith("#"):
                lines.append(line)
                continue
            if not self._path.is_file():
                raise source.fault(f"it has an autotest, but there is no {self._path}.")
            if needs_setup:
                lines.append(self._settings.get("setup") or "")
                needs_setup = False
            is_hashed = self._config.hashed_delimiter in before
            for snippet in filter(None, map(str.strip, snippets.split(";"))):
                salt = digest((source.cell.source + snippet).encode(), 6)
                plan = self._plan(snippet, salt if is_hashed else "")
                lines.append(f"{AUTOTEST}({len(lines)}, *{plan!r})")
        return "\n".join(lines if needs_setup else [*lines, self._settings.get("success") or ""])

    @cached_property
    def _settings(self) -> dict[str, Any]:
        import yaml

        try:
            by_kernel = yaml.safe_load(self._path.read_bytes())
            return dict(by_kernel.get("python3") or by_kernel["python"])
        except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError):
            raise UserError(f"{self._path} is not YAML with a section `python3`.") from None

    def _plan(self, snippet: str, salt: str) -> tuple[str, dict[str, list[tuple[str, str]]]]:
        """The expression that gives the snippet's type, and the checks for each type."""
        from jinja2 import TemplateError

        settings = self._settings
        try:
            templates = settings["templates"]
            by_type = {
                kind: [self._check(each["test"], each["fail"], snippet, salt) for each in tests]
                for kind, tests in {"default": templates["default"], **templates}.items()
            }
            return _template(settings["dispatch"]).render(snippet=snippet), by_type
        except KeyError as error:
            raise UserError(f"{self._path} lacks the key {error}.") from None
        except (TypeError, TemplateError) as error:
            raise UserError(f"{self._path} has a faulty template: {error}") from None

    def _check(self, test: str, failure: str, snippet: str, salt: str) -> tuple[str, str]:
        """The expression to evaluate, and the statement that compares it with the solution's."""
        expression = _template(test).render(snippet=snippet)
        for step in ("normalize", "hash") if salt else ("normalize",):
            expression = _template(self._settings[step]).render(snippet=expression, salt=salt)
        message = _template(failure).render(snippet=snippet).replace('"', r"\"")
        check = _template(self._settings["check"])
        return expression, check.render(snippet=expression, value=SOLUTIONS_VALUE, message=message)


@cache
def _template(text: str) -> "Template":
    from jinja2 import Template

    return Template(text)
