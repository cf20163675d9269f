"""Takes the model answer out of an exercise, and leaves what students start from."""

import ast
import re
from collections.abc import Iterator, Set

from brewgrade.checks.lines import lines_of
from brewgrade.checks.names import bound_names
from brewgrade.formats.native.lesson import parse_cell

# Otter's spelling and nbgrader's both work.
_BEGIN = re.compile(r"\s*#+\s*BEGIN\s+SOLUTION\b.*", re.IGNORECASE)
_END = re.compile(r"\s*#+\s*END\s+SOLUTION\b.*", re.IGNORECASE)
_ONE_LINE = re.compile(r"(?<=[^\s#])\s*#+\s*SOLUTION(?: NO PROMPT)?\s*$")
BLANK = "...  # Your code here."
_Definition = ast.FunctionDef | ast.AsyncFunctionDef


def has_markers(source: str) -> bool:
    lines = source.split("\n")
    return any(_BEGIN.match(line) or _END.match(line) or _ONE_LINE.search(line) for line in lines)


def has_heading(source: str) -> bool:
    """Whether a line such as `# Solution` announces an answer, without saying where it ends."""
    return bool(re.search(r"^[ \t]*#+ *(solution|answer):? *$", source, re.I | re.M))


def without_markers(source: str) -> str:
    lines = (line for line in source.split("\n") if not (_BEGIN.match(line) or _END.match(line)))
    return "\n".join(_ONE_LINE.sub("", line) for line in lines).strip("\n")


def stub(source: str, wanted: Set[str]) -> str:
    """The cell as students get it. `wanted` holds its question, and what later cells read."""
    lines, statements = source.split("\n"), parse_cell(source)
    spans = list(_marked(lines, statements)) or [range(len(lines))]
    outside = [line for at, line in enumerate(lines) if not any(at in span for span in spans)]
    if has_heading("\n".join(outside)):
        raise ValueError("Put all of the answer between `# BEGIN SOLUTION` and `# END SOLUTION`.")
    wanted = {*wanted, *re.findall(r"\w+", "\n".join(outside))}
    stubbed = list(lines)
    for span in reversed(spans):
        stubbed[span.start : span.stop] = _gap(span, lines, statements, wanted).split("\n")
    text = "\n".join(stubbed).strip("\n")
    try:
        parse_cell(text)
    except SyntaxError:
        problem = "Without its solution this cell is not Python. Mark whole statements."
        raise ValueError(problem) from None
    return text


def _marked(lines: list[str], statements: list[ast.stmt]) -> Iterator[range]:
    """The ranges of lines that solution markers take out."""
    begun, every = None, [node for top in statements for node in ast.walk(top)]
    covered = -1
    for at, line in enumerate(lines):
        if _BEGIN.match(line) and begun is None:
            begun = at
        elif _END.match(line) and begun is not None:
            yield range(begun, at + 1)
            begun = None
        elif _BEGIN.match(line) or _END.match(line):
            raise ValueError("Each `# BEGIN SOLUTION` needs one `# END SOLUTION` below it.")
        elif _ONE_LINE.search(line) and begun is None and at > covered:
            around = [lines_of(n) for n in every if isinstance(n, ast.stmt) and at in lines_of(n)]
            span = min(around, key=len, default=range(at, at + 1))
            covered = span.stop - 1
            yield span
    if begun is not None:
        raise ValueError("Each `# BEGIN SOLUTION` needs one `# END SOLUTION` below it.")


def _gap(span: range, lines: list[str], statements: list[ast.stmt], wanted: Set[str]) -> str:
    """What takes the place of these lines."""
    hidden, in_function = _within(span, statements, False)
    start = lines_of(hidden[0]).start if hidden else span.start
    indent = lines[start][: len(lines[start]) - len(lines[start].lstrip())]
    if in_function:
        # A gap left as `...` would fail later, with a message that points somewhere else.
        names = [name for node in hidden for name in assigned(node) if name in wanted]
        returns = any(isinstance(part, ast.Return) for node in hidden for part in ast.walk(node))
        note = f"  # Set {', '.join(dict.fromkeys(names))} here." if names and not returns else ""
        return f"{indent}raise NotImplementedError{note}"
    parts = [part for node in hidden for part in _outline(node, lines, indent, wanted)]
    if any(isinstance(node, _Definition | ast.ClassDef) for node in hidden):
        return "\n\n\n".join(dict.fromkeys(parts)) or f"{indent}..."
    return "\n".join(dict.fromkeys(parts)) or indent + BLANK


def _within(
    span: range, nodes: list[ast.AST] | list[ast.stmt], in_function: bool
) -> tuple[list[ast.stmt], bool]:
    """The outermost statements on these lines, and whether a function surrounds them."""
    statements = [node for node in nodes if isinstance(node, ast.stmt)]
    inside = [n for n in statements if lines_of(n).start in span and lines_of(n)[-1] in span]
    if inside:
        return inside, in_function
    for node in nodes:
        deeper = in_function or isinstance(node, _Definition)
        if (found := _within(span, list(ast.iter_child_nodes(node)), deeper))[0]:
            return found
    return [], in_function


def _outline(node: ast.stmt, lines: list[str], indent: str, wanted: Set[str]) -> Iterator[str]:
    """A hidden statement's names, as far as other code needs them, without their values."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        if bound_names(node) & wanted:
            yield indent + ast.unparse(node)
    elif isinstance(node, _Definition | ast.ClassDef):
        if node.name in wanted or indent:
            yield _empty_definition(node, lines)
    else:
        names = assigned(node)
        if not (isinstance(node, ast.Assign) and wanted & set(names)):  # `a, b = ...` stays whole.
            names = [name for name in names if name in wanted]
        yield from (f"{indent}{name} = ..." for name in names)


def _empty_definition(node: _Definition | ast.ClassDef, lines: list[str]) -> str:
    first, indent = node.body[0], " " * node.col_offset
    header = lines[lines_of(node).start : lines_of(first).start]
    inner = lines[first.lineno - 1].encode()[: first.col_offset].decode()
    if inner.strip():  # The body is on the line of the header.
        header, inner = [*header, inner.rstrip()], f"{indent}    "
    while not header[-1].strip() or header[-1].lstrip().startswith("#"):
        header.pop()
    if ast.get_docstring(node) is not None:
        header.append(inner + str(ast.get_source_segment("\n".join(lines), first)))
    if not isinstance(node, ast.ClassDef):
        return "\n".join([*header, f"{inner}raise NotImplementedError"])
    members = [
        _empty_definition(member, lines)
        if isinstance(member, _Definition)
        else inner + ast.unparse(member)
        for member in node.body
        if isinstance(member, ast.AnnAssign)
        or (isinstance(member, _Definition) and not re.fullmatch(r"_[^_].*", member.name))
    ]
    gap = "\n\n" if ast.get_docstring(node) is not None else "\n"
    return "\n".join(header) + gap + ("\n\n".join(members) or f"{inner}...")


def header_names(statements: list[ast.stmt]) -> set[str]:
    """The names that the headers of definitions read, which their stubs read too."""
    names: set[str] = set()
    for node in (part for statement in statements for part in ast.walk(statement)):
        if isinstance(node, _Definition):
            parts = [*node.decorator_list, node.args, *filter(None, [node.returns])]
        elif isinstance(node, ast.ClassDef):
            fields = [each.annotation for each in node.body if isinstance(each, ast.AnnAssign)]
            parts = [*node.decorator_list, *node.bases, *node.keywords, *fields]
        else:
            continue
        names |= {n.id for part in parts for n in ast.walk(part) if isinstance(n, ast.Name)}
    return names


def assigned(statement: ast.AST) -> list[str]:
    """The names that a statement defines, in order. Imports and loop variables do not count."""
    if isinstance(statement, _Definition | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        names = (node for target in targets for node in ast.walk(target))
        return [n.id for n in names if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return [name for child in ast.iter_child_nodes(statement) for name in assigned(child)]
