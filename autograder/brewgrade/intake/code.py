"""Looking at students' code without running it, even where it does not parse."""

import ast
import re
import warnings

# The closing quotes are optional, so a match never fails and never has to go back.
_STRING = (
    r'"""(?:[^"\\]+|\\.|"(?!""))*(?:""")?|' + r"'''(?:[^'\\]+|\\.|'(?!''))*(?:''')?|"
    r'"(?:[^"\\\n]+|\\.)*"?|' + r"'(?:[^'\\\n]+|\\.)*'?"
)
STRING_OR_COMMENT = re.compile(rf"#[^\n]*|{_STRING}", re.S)
# Exports rewrite or comment out magics. Those that hold or run code still count.
_IDLE_MAGIC = re.compile(
    r"!|%(?!run|load(?!_)|time)|get_ipython\(\)\.(system|run_line_magic\('(?!run))"
)


def statements(source: str) -> tuple[str, ...]:
    """The top-level statements, without white space, comments and magics."""
    bare = STRING_OR_COMMENT.sub(
        lambda found: "" if found[0][0] == "#" else found[0].replace("\n", ""), source
    )
    squeezed = ("".join(block.split()) for block in re.split(r"\n(?=[^\s)\]}])", bare))
    return tuple(block for block in squeezed if block and not _IDLE_MAGIC.match(block))


def parse(source: str) -> ast.Module | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


def uncomment(text: str) -> str:
    return re.sub(r"(?m)^# ?", "", text)


def is_prose(source: str) -> bool:
    """Whether a code cell holds only words: bare, in comments, in a string, or printed."""
    if re.search(r"^(def |class |import |from \S+ import |[%!])", source, re.M):
        return False
    tree = parse(source)
    return tree is None or all(
        isinstance(node, ast.Expr) and _is_words(node.value) for node in tree.body
    )


def _is_words(value: ast.expr) -> bool:
    match value:
        case ast.Call(func=ast.Name("print"), args=[ast.Constant()]):
            return True
    # A short sentence such as "it is pure" happens to be a comparison.
    return isinstance(value, ast.Constant | ast.Name | ast.Compare)
