"""Installs Otter on Colab without replacing any of Colab's own libraries, which would break it."""

import re
import subprocess
import sys
import tempfile
from importlib import invalidate_caches, metadata
from pathlib import Path


def install_otter() -> None:
    present = {_normal(each.name): each.version for each in metadata.distributions()}
    if "otter-grader" not in present:
        _pip("--no-deps", "otter-grader>=7,<8")
    needed = (line for line in metadata.requires("otter-grader") or () if "extra" not in line)
    if missing := sorted(set(map(_normal, needed)) - present.keys()):
        with tempfile.TemporaryDirectory() as folder:
            kept = Path(folder, "kept.txt")
            kept.write_text("".join(f"{n}=={v}\n" for n, v in present.items()), encoding="utf-8")
            _pip("--constraint", str(kept), *missing)


def _normal(requirement: str) -> str:
    return re.sub(r"[_.]", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def _pip(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *arguments], check=True)
    invalidate_caches()
