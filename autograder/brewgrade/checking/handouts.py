"""The built files are current, and no handout gives anything away."""

import ast
from collections.abc import Iterator

from brewgrade.build import sources
from brewgrade.build.archives import handout_files
from brewgrade.build.public_tests import read_cases
from brewgrade.formats.native import Course
from brewgrade.formats.native.files import files_under
from brewgrade.formats.native.source import SourceFile, imports_reference

_SHORTEST_SECRET = 24  # Anything shorter, such as `return x + 1`, may be there by chance.


def stale_files(course: Course, assignment: str) -> Iterator[str]:
    for path in sources.stale_files(course, assignment):
        yield f"{path.relative_to(course.root)} is out of date. Run `brewgrade build`."


def leaks(course: Course, assignment: str) -> Iterator[str]:
    texts = {
        name: data.decode(errors="replace")
        for name, data in handout_files(course, assignment).items()
        if not name.startswith("brewgrade/")  # The test library is the same in every course.
    }
    notebook = course.assignment(assignment).template
    texts[f"{assignment}.ipynb"] = "\n".join(cell.source for cell in notebook)
    secrets = {what: _squeezed(text) for what, text in _secrets(course, assignment)}
    secrets = {what: text for what, text in secrets.items() if len(text) >= _SHORTEST_SECRET}
    for name, text in texts.items():
        squeezed = _squeezed(text)
        yield from (f"{name} holds {what}." for what, code in secrets.items() if code in squeezed)
        is_code = name.endswith(".py") and not name.startswith("data/") and "reference" in text
        if is_code and any(map(imports_reference, ast.walk(ast.parse(text)))):
            yield f"{name} imports the reference."


def _secrets(course: Course, assignment: str) -> Iterator[tuple[str, str]]:
    outline = course.assignment(assignment)
    # A lesson may well hand out last week's answer, unless the course is strict.
    for name in course.names() if course.settings.strict else [assignment]:
        if course.solution_path(name).exists():
            for question in course.assignment(name).questions:
                stub, solution = course.answer_cell(name, question.name)
                given = set(stub.split("\n"))
                hidden = "\n".join(line for line in solution.split("\n") if line not in given)
                of = "" if name == assignment else f" of {name}"
                yield f"the answer to `{question.name}`{of}", hidden
    for question in outline.questions:
        if course.has_own_test(assignment, question.name):
            file = SourceFile(course.test_path(assignment, question.name))
            for case in read_cases(file):
                if case.hidden:
                    what = f'the hidden case "{case.name}" of `{question.name}`'
                    yield what, file.segment(case.function)
    for written in outline.written:
        yield f"the model answer to `{written.name}`", written.model_answer
    folder = course.folder(assignment)
    for name, content in files_under(folder / "hidden", folder).items():
        yield f"all of {name}", content.decode(errors="replace")


def _squeezed(text: str) -> str:
    return "".join(text.split())
