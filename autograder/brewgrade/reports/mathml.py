"""LaTeX as MathML that every current browser draws, with no script and no font to fetch."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

# A macro can grow without bound as it expands.
MACRO = re.compile(r"\\(?:def|(?:re)?new(?:command|environment)|DeclareMathOperator)")
# The converter lines up only `align*`, so its relatives are given that name.
ALIGNED = re.compile(r"\\(begin|end)\{(?:aligned|eqnarray\*?|flalign\*?)\}")
GATHERED = re.compile(r"\\(begin|end)\{(?:gathered|gather\*?|multline\*?)\}")
UNSEEN = re.compile(r"\\label\{[^{}]*\}|\\(?:nonumber|notag)\b")

TAGS = {
    *("math", "mi", "mn", "mo", "mtext", "mspace", "mrow", "mfrac", "msqrt", "mroot", "mstyle"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
    "mphantom",
}
ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent"),
    *("movablelimits", "linethickness", "width", "lspace", "rspace", "minsize", "maxsize"),
    "mathcolor",
}
STROKE = "linear-gradient(to top {}, #0000 calc(50% - 1px), currentColor, #0000 calc(50% + 1px))"
RISING, FALLING = STROKE.format("left"), STROKE.format("right")
# Chromium and Safari ignore these attributes, so each is drawn with a style.
STYLES = {
    ("notation", "updiagonalstrike"): f"background: {RISING}",
    ("notation", "downdiagonalstrike"): f"background: {FALLING}",
    ("notation", "updiagonalstrike downdiagonalstrike"): f"background: {RISING}, {FALLING}",
    ("notation", "box"): "border: 1px solid; padding: .2em",
    ("columnalign", "left"): "text-align: left; text-align: -webkit-left; padding-left: 0",
    ("columnalign", "right"): "text-align: right; text-align: -webkit-right; padding-right: 0",
    ("mathvariant", "bold"): "font-weight: bold",
    ("mathvariant", "bold-italic"): "font-weight: bold; font-style: italic",
}


@lru_cache(maxsize=1024)
def mathml(latex: str, display: bool) -> str:
    """Empty for LaTeX that cannot be converted."""
    from latex2mathml.converter import convert_to_element

    braces = re.findall(r"\\.|[{}]", latex)
    if MACRO.search(latex) or braces.count("{") != braces.count("}"):
        return ""
    latex = ALIGNED.sub(r"\\\1{align*}", GATHERED.sub(r"\\\1{matrix}", UNSEEN.sub("", latex)))
    if r"\\" in latex and r"\begin" not in latex:
        latex = rf"\begin{{matrix}}{latex}\end{{matrix}}"  # Browsers break no line in a formula.
    try:
        return _written_out(convert_to_element(latex, display="block" if display else "inline"))
    except Exception:  # Bad LaTeX raises many kinds of error.
        return ""


def _written_out(node: Element) -> str:
    """The converter's own output passes on links, styles and raw text, so write it afresh."""
    tag = node.tag if node.tag in TAGS else "mrow"
    attributes = {name: value for name, value in node.items() if name in ATTRIBUTES}
    if styles := [STYLES[pair] for pair in node.items() if pair in STYLES]:
        attributes["style"] = "; ".join(styles)
    text = html.unescape(node.text or "")
    opening = "".join(f' {name}="{html.escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{opening}>{html.escape(text)}{''.join(map(_written_out, node))}</{tag}>"
