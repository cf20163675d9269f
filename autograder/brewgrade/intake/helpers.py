"""The student's own files that go along with a notebook."""

import re
from collections.abc import Sequence

from brewgrade.intake import file_names, quotas
from brewgrade.intake.file_names import Label
from brewgrade.intake.quotas import enforce
from brewgrade.intake.unpacking import File
from brewgrade.model import Cell


def module_of(path: str) -> str:
    return path.partition("/")[0].removesuffix(".py")


def beside(notebook: str, label: Label, files: Sequence[tuple[File, Label]]) -> dict[str, File]:
    """The files in or under the notebook's folder, as they stood when it was handed in."""
    folder = notebook[: notebook.rfind("/") + 1]
    found = {}
    for file, other in sorted(files, key=lambda pair: (pair[1].moment, pair[1].upload)):
        if file.name.startswith(folder) and other.moment <= label.moment:
            name = file.name.removeprefix(folder)
            found[name] = file
            if other.upload and "/" not in file.name:
                found[file_names.without_repeat(name)] = file
    return found


def needed(cells: Sequence[Cell], offered: dict[str, File], with_data: bool) -> dict[str, File]:
    """The modules that the code mentions, those that they mention, and any data that fits."""
    chosen: dict[str, File] = {}
    modules = {name: file for name, file in offered.items() if name.endswith(".py")}
    unread = ["\n".join(cell.source for cell in cells if cell.kind == "code")] if modules else []
    size = 0
    while unread:
        words = set(re.findall(r"\w+", unread.pop()))
        for name in [name for name in modules if module_of(name) in words]:
            chosen[name] = modules.pop(name)
            size += chosen[name].size
            enforce(size, quotas.HELPER_BYTES, "The size of the helper modules")
            unread.append(chosen[name].read().decode(errors="replace"))
    if with_data:
        for name, file in sorted(offered.items(), key=lambda pair: pair[1].size):
            if name not in chosen and not file.fault and size + file.size <= quotas.HELPER_BYTES:
                chosen[name] = file
                size += file.size
    return chosen
