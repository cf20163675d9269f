"""Looking at students' code without running it, even where it does not parse."""

import ast
import re
import warnings

_STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?|' + r"'''(?:[^'\\]++|\\.|'(?!''))*+(?:''')?|"
    r'"(?:[^"\\\n]++|\\.)*+"?|' + r"'(?:[^'\\\n]++|\\.)*+'?"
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
