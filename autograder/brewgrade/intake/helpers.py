"""The student's own files that go along with a notebook."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from brewgrade.intake import file_names, quotas
from brewgrade.intake.quotas import enforce
from brewgrade.intake.unpacking import File
from brewgrade.model import Cell

AnyFile = TypeVar("AnyFile", bound=File)


def module_of(path: str) -> str:
    return path.partition("/")[0].removesuffix(".py")


def beside(notebook: File, files: Sequence[AnyFile]) -> dict[str, AnyFile]:
    """The files in or under the notebook's folder, as they stood when it was handed in."""
    folder = notebook.name[: notebook.name.rfind("/") + 1]
    found = {}
    for file in sorted(files, key=lambda file: (file.label.moment, file.label.upload)):
        if file.name.startswith(folder) and file.label.moment <= notebook.label.moment:
            name = file.name.removeprefix(folder)
            found[name] = file
            if file.label.upload and "/" not in file.name:
                found[file_names.without_repeat(name)] = file
    return found


def needed(cells: Sequence[Cell], offered: Mapping[str, File], with_data: bool) -> list[str]:
    """The modules that the code mentions, those that they mention, and any data that fits."""
    chosen, size = [], 0
    modules = {name: file for name, file in offered.items() if name.endswith(".py")}
    unread = ["\n".join(cell.source for cell in cells if cell.kind == "code")] if modules else []
    while unread:
        words = set(re.findall(r"\w+", unread.pop()))
        for name in [name for name in modules if module_of(name) in words]:
            chosen.append(name)
            size += offered[name].size
            enforce(size, quotas.HELPER_BYTES, "The size of the helper modules")
            unread.append(modules.pop(name).read().decode(errors="replace"))
    for name, file in sorted(offered.items(), key=lambda pair: pair[1].size) if with_data else ():
        is_left = name in modules or not name.endswith(".py")
        if is_left and not file.fault and size + file.size <= quotas.HELPER_BYTES:
            chosen.append(name)
            size += file.size
    return chosen
