"""Code, hints and Markdown as HTML. Nothing that a student wrote can run, or fetch anything."""

import html
import keyword
import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from brewgrade.model import Picture

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from nh3 import Cleaner

LONGEST_CODE = 20_000  # Characters. Longer code is cut, and longer Markdown shown as typed.
LONGEST_MARKDOWN = 100_000  # Not counting its pictures.
LONGEST_FORMULA = 4_000
MOST_COPIED = 20_000_000

PYTHON = re.compile(
    r"(?=[#\"']|\b\w)"  # Most places start no token, and this passes them quickly.
    r"(?:(?P<comment>#.*)"
    r"""|(?P<string>(\"{3}|'{3})[\s\S]*?(?:\3|\Z)|(["'])(?:\\.|(?!\4).)*\4?)"""
    rf"|(?P<keyword>{'|'.join(keyword.kwlist)})\b"
    r"|(?P<number>\d[\w.]*))"
)
# One line of words and everyday punctuation, which Markdown would leave as it is.
PLAIN = re.compile(r"[^\W\d_][^\x00-\x1f\\`*_\[<&$~]*")
PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=]+")
SOME = rf"{{1,{LONGEST_FORMULA}}}?"
# As in Jupyter, formulas are taken out first, so that Markdown leaves their * and _ alone.
FORMULA = re.compile(
    r"^ {0,3}(?P<fence>```|~~~)[^`\n]*\n[\s\S]*?(?:(?P=fence)|\Z)|`[^`\n]+`|\\\$"  # Not formulas.
    rf"|\$\$(?P<display>[\s\S]{SOME})\$\$"
    rf"|\\\\\[(?P<brackets>(?:(?!\\\\\[)[\s\S]){SOME})\\\\\]"
    rf"|(?P<environment>\\begin(?P<name>\{{[a-zA-Z]+\*?\}})[\s\S]{SOME}\\end(?P=name))"
    rf"|\\\\\((?P<parentheses>(?:(?!\\\\\().){SOME})\\\\\)"
    rf"|\$(?P<inline>(?:\\.|[^$\\\n`]|\n(?!\n)){SOME})\$(?!\d)",  # "$3 or $4" is two prices.
    re.MULTILINE,
)
# What stands in for a formula meanwhile. Private-use characters enclose the number.
FORMULA_SLOT = re.compile("\ue000[0-9]+\ue001")
TAG = r"""<(?:[^>"]|"[^"]*")*>"""
CODE_TAG_OR_SLOT = re.compile(rf"<code>[^<]*</code>|{TAG}|{FORMULA_SLOT.pattern}")
INLINE_WITH_ATTRIBUTES = re.compile(
    r"""<(?:[abisu]|big|code|em|font|small|strike|strong|tt)[\s/](?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*""",
    re.IGNORECASE,
)
TAGS = {
    *("p", "br", "hr", "div", "span", "center", "blockquote", "pre", "code", "a", "img", "font"),
    *("b", "i", "u", "s", "em", "strong", "del", "ins", "mark", "small", "big", "sub", "sup", "tt"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd", "details", "summary"),
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td", "figure", "figcaption"),
    *("kbd", "strike"),
}
ATTRIBUTES = {
    "*": {"style", "align"},
    "a": {"href"},
    "img": {"src", "alt", "width"},
    "font": {"color"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
}
STYLES = {"color", "text-align", "font-weight", "font-style", "text-decoration"}


@lru_cache(maxsize=256)  # Many students are shown the same example.
def python(source: str) -> Markup:
    """Coloured with one regular expression: a full lexer would take most of a page's time."""
    if len(source) > LONGEST_CODE:
        source = f"{source[:LONGEST_CODE]}\n# (The rest is not shown.)"
    text = html.escape(source, quote=False)  # This adds nothing that looks like a token.
    return Markup(PYTHON.sub(lambda hit: f'<span class="{hit.lastgroup}">{hit[0]}</span>', text))


@lru_cache(maxsize=1024)
def prose(text: str) -> Markup:
    """Plain text in which `backticks` set off code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html.escape(text)))


def picture(drawn: Picture) -> Markup:
    source = f"data:{drawn.media_type};base64,{''.join(drawn.base64.split())}"
    return _image(source, drawn.name or "A figure")


def markdown(text: str) -> Markup:
    """As Jupyter shows it, except that a tag which is not safe stays in view as text."""
    if PLAIN.fullmatch(text):
        return Markup("<p>{}</p>\n").format(text)
    # By slot. Each is put back once, so that a short answer cannot repeat a large picture.
    pictures: dict[str, str] = {}
    formulas: dict[str, re.Match[str]] = {}

    def take_picture(match: re.Match[str]) -> str:
        slot = f"data:image/png;base64,{len(pictures)}="
        pictures[slot] = match[0]
        return slot

    def take_formula(match: re.Match[str]) -> str:
        if match.lastgroup in (None, "fence"):
            return match[0]
        slot = f"\ue000{len(formulas)}\ue001"
        formulas[slot] = match
        return slot

    def as_typed(slot: re.Match[str]) -> str:
        return html.escape(formulas.pop(slot[0])[0]) if slot[0] in formulas else ""

    def put_back(match: re.Match[str]) -> str:
        if match[0] in formulas:
            return _formula(formulas.pop(match[0]))
        piece = FORMULA_SLOT.sub(as_typed, match[0])
        if not piece.startswith("<img"):
            return piece
        attributes = dict(re.findall(r'(\w+)="([^"]*)"', piece))
        source = pictures.pop(attributes.get("src", ""), "")
        return _image(source, html.unescape(attributes.get("alt", "")), attributes.get("width", ""))

    text = PICTURE.sub(take_picture, text.encode(errors="replace").decode())
    fits = len(text) <= LONGEST_MARKDOWN
    if fits and (safe := _safe_html(FORMULA.sub(take_formula, text))) is not None:
        return Markup(CODE_TAG_OR_SLOT.sub(put_back, safe))
    shown = Markup('<p class="typed">{}</p>').format(PICTURE.sub("picture below", text))
    return shown + Markup().join(_image(source, "") for source in pictures.values())


def _safe_html(text: str) -> str | None:
    """None if it might be huge: a named link, or a tag left open, is copied wherever it applies."""
    parser, named_links = _parser(), dict[str, object]()
    tokens = parser.parse(text, named_links)
    if len(str(named_links)) * text.count("[") > MOST_COPIED:
        return None
    unsafe = _other_tags_as_text(parser.renderer.render(tokens, parser.options, named_links))
    if sum(map(len, INLINE_WITH_ATTRIBUTES.findall(unsafe))) * unsafe.count("<") > MOST_COPIED:
        return None
    return _cleaner().clean(unsafe)


@lru_cache(maxsize=256)
def course_markdown(text: str) -> Markup:
    """For a prompt or rubric item, which is the same on every page."""
    return markdown(text)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Here, since plain text needs none of it.

    return MarkdownIt("js-default", {"html": True, "maxNesting": 20})


@cache
def _cleaner() -> "Cleaner":
    from nh3 import Cleaner

    return Cleaner(
        tags=TAGS,
        attributes=ATTRIBUTES,
        filter_style_properties=STYLES,
        attribute_filter=_web_links_only,
        url_schemes={"http", "https", "data"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )


def _web_links_only(_tag: str, attribute: str, value: str) -> str | None:
    return None if attribute == "href" and not value.startswith(("http://", "https://")) else value


def _other_tags_as_text(source: str) -> str:
    """The cleaner would drop them, and with them the middle of "x<y and y>z"."""
    return re.sub(
        r"<(?=/?([a-zA-Z][^\s/>]{0,20}))",
        lambda tag: "<" if tag[1].lower() in TAGS else "&lt;",
        source,
    )


def _image(source: str, caption: str, width: str = "") -> Markup:
    """An image from elsewhere would tell its host who reads the answer, so it is only named."""
    if not PICTURE.fullmatch(source):
        return Markup("<em>[A picture that is not in the notebook: {}]</em>").format(caption)
    size = Markup(' width="{}"').format(width) if width else ""
    return Markup('<img src="{}" alt="{}"{}>').format(source, caption or "A picture", size)


def _formula(match: re.Match[str]) -> str:
    from brewgrade.reports.mathml import mathml

    kind = match.lastgroup or 0
    shown = mathml(match[kind], display=kind not in ("inline", "parentheses"))
    return shown or f"<code>{html.escape(match[0])}</code>"
