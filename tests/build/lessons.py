"""Small courses of one notebook, as an author would save them from Jupyter."""

import textwrap

import nbformat

from brewgrade.build.scaffold import start_empty_course
from brewgrade.build.sources import write_built_files
from brewgrade.formats.native import find_course
from brewgrade.formats.native.files import add_missing_files


def code(source, *tags):
    return nbformat.v4.new_code_cell(textwrap.dedent(source).strip(), metadata={"tags": list(tags)})


def exercise(source):
    return code(source, "exercise")


def text(source, *tags):
    return nbformat.v4.new_markdown_cell(source, metadata={"tags": list(tags)})


def write_lesson(folder, cells, files=None, name="hw"):
    if not (folder / "solutions").exists():
        start_empty_course(folder)
    notebook = nbformat.writes(nbformat.v4.new_notebook(cells=cells))
    files = {"lesson.ipynb": notebook, **(files or {})}
    add_missing_files(folder / "solutions" / name, {k: v.encode() for k, v in files.items()})
    return find_course(folder)


def built(folder, cells, files=None, name="hw"):
    course = write_lesson(folder, cells, files, name)
    write_built_files(course, name)
    return course
