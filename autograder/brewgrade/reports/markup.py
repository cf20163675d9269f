"""Code, hints and Markdown as HTML. Whatever a student wrote comes out as text."""

import html
import keyword
import re
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from markupsafe import Markup, escape

LONGEST_CODE = 20_000  # Characters. Longer code is cut, and longer Markdown shown as typed.
LONGEST_MARKDOWN = 20_000
LONGEST_WITH_IMAGES = 2_000_000
LONGEST_FORMULA = 2_000

PYTHON = re.compile(
    r"(?P<comment>#.*)"
    r"""|(?P<string>(\"{3}|'{3})[\s\S]*?(?:\3|\Z)|(["'])(?:\\.|(?!\4).)*\4?)"""
    rf"|\b(?P<keyword>{'|'.join(keyword.kwlist)})\b"
    r"|\b(?P<number>\d[\w.]*)"
)
EMBEDDED_IMAGE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[\w+/=]+")
# A macro can grow without bound as it expands.
MACRO = re.compile(r"\\(?:def|(?:re)?new(?:command|environment)|DeclareMathOperator)")
MATH_TAGS = {
    *("math", "mi", "mn", "mo", "mtext", "mspace", "mrow", "mfrac", "msqrt", "mroot", "mstyle"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
    "mphantom",
}
MATH_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent"),
    *("movablelimits", "linethickness", "columnalign", "width", "lspace", "rspace"),
}


def python(source: str) -> Markup:
    """Coloured with one regular expression: a full lexer would take most of a page's time."""
    if len(source) > LONGEST_CODE:
        source = f"{source[:LONGEST_CODE]}\n# (The rest is not shown.)"
    pieces, done = [], 0
    for token in PYTHON.finditer(source):
        before, text = html.escape(source[done : token.start()]), html.escape(token[0])
        pieces.append(f'{before}<span class="{token.lastgroup}">{text}</span>')
        done = token.end()
    return Markup("".join(pieces) + html.escape(source[done:]))


@lru_cache(maxsize=1024)
def prose(text: str) -> Markup:
    """Plain text in which `backticks` set off code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html.escape(text)))


def markdown(text: str) -> Markup:
    if len(text) > LONGEST_WITH_IMAGES or len(EMBEDDED_IMAGE.sub("", text)) > LONGEST_MARKDOWN:
        return Markup("<pre>{}</pre>").format(EMBEDDED_IMAGE.sub("(image)", text))
    return Markup(_parser().render(text))


@lru_cache(maxsize=256)
def course_markdown(text: str) -> Markup:
    """For a prompt or rubric item, which is the same on every page."""
    return markdown(text)


@cache
def _parser() -> Any:
    # Imported here, since an assignment with no written question needs none of it.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.amsmath import amsmath_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("js-default", {"html": False})
    parser.use(amsmath_plugin)
    parser.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
    for rule in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(rule, _formula)
    parser.add_render_rule("image", _image)
    return parser


def _image(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    """An image from elsewhere would tell its host who reads the answer, so it is only named."""
    source, caption = tokens[index].attrGet("src"), tokens[index].content
    if EMBEDDED_IMAGE.fullmatch(source):
        return Markup('<img src="{}" alt="{}">').format(source, caption)
    return Markup("<em>[An image, which only the notebook shows: {}]</em>").format(caption)


def _formula(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    token = tokens[index]
    if len(token.content) <= LONGEST_FORMULA and not MACRO.search(token.content):
        display = "inline" if token.type == "math_inline" else "block"
        if mathml := _mathml(token.content, display):
            return mathml
    return f"<code>{escape(token.content)}</code>"


@lru_cache(maxsize=1024)
def _mathml(latex: str, display: str) -> str:
    from latex2mathml.converter import convert_to_element

    try:
        return _sanitised(convert_to_element(latex, display=display))
    except Exception:  # Bad LaTeX raises many kinds of error. It is then shown as typed.
        return ""


def _sanitised(node: Element) -> str:
    """The converter's own output passes on links, styles and raw text, so write it out afresh."""
    tag = node.tag if node.tag in MATH_TAGS else "mrow"
    attributes = "".join(
        f' {name}="{escape(value)}"' for name, value in node.items() if name in MATH_ATTRIBUTES
    )
    text = html.escape(html.unescape(node.text or ""))
    return f"<{tag}{attributes}>{text}{''.join(map(_sanitised, node))}</{tag}>"
