from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brewgrade.model import Picture
from brewgrade.reports import markup, mathml

PNG = "data:image/png;base64,iVBORw0KGgo="


class Rendered(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(str(markup.markdown(source)))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("environment", ["aligned", "align*", "split", "eqnarray", "cases"])
@pytest.mark.parametrize("around", ["$${}$$", "So {} holds.", "Then\n$$\n{}\n$$\nholds."])
def test_equations_line_up(environment, around):
    latex = f"\\begin{{{environment}}} a_1 * b &= c_1 * d \\\\\n- e &= f \\end{{{environment}}}"
    page = Rendered(around.format(latex))
    assert (page.tags.count("mtr"), page.tags.count("mtd")) == (2, 4)
    assert not set(page.text) & set("&\\$")


def test_cancelled_terms_are_struck_through():
    page = Rendered(r"$\frac{\cancel{n} x}{\bcancel{n}}$")
    assert sum("linear-gradient" in value for _, value in page.attributes) == 2


@pytest.mark.parametrize(
    ("source", "tag", "text"),
    [
        ("x<sub>1</sub>", "sub", "x1"),
        ("<table><tr><td>$a<b$</td></tr></table>", "math", "a<b"),
        ("|a|\n|-|\n|$|x|$|", "td", "a |x|"),
        (r"\\(x\\)", "math", "x"),
        ("A tip of $3 or $4.", "p", "A tip of $3 or $4."),
        (r"From \$3 to 4\$", "p", "From $3 to 4$"),
        ("`$x$` and $y$", "math", "$x$ and y"),
        ("    $x<1$", "pre", "$x<1$"),
        ("```python\na$b$\n```", "pre", "a$b$"),
        ("If x<y and y>z", "p", "If x<y and y>z"),
        ("<script>go()</script>", None, "<script>go()</script>"),
        (r"$\frac{a$", "code", r"$\frac{a$"),
    ],
)
def test_an_answer_reads_as_it_was_meant(source, tag, text):
    page = Rendered(source)
    assert page.text.split() == text.split()
    assert tag in page.tags if tag else not page.tags


def test_long_answers_keep_their_paragraphs_and_pictures():
    assert Rendered("A **long** one.\n\n" * 2_000).tags.count("strong") == 2_000
    longest = Rendered("A **long** one.\n\n" * 20_000 + f"![]({PNG})")
    assert longest.text.count("long") == 20_000
    assert ("src", PNG) in longest.attributes


@pytest.mark.parametrize(
    "source",
    [
        "![][a] " * 500 + f"\n\n[a]: {PNG[:-1]}{'A' * 50_000}",
        "[a] " * 500 + f"\n\n[a]: https://example.org/{'a' * 50_000}",
        "".join(f"<p><font color={n}></p>" for n in range(1_000)),
        f"<p><font color='>{'a' * 50_000}'></p>" + "<p>a</p>" * 500,
    ],
    ids=["picture", "link", "many open tags", "a long open tag"],
)
def test_a_short_answer_cannot_make_a_huge_page(source):
    assert len(markup.markdown(source)) < 200_000


def test_only_pictures_inside_the_answer_are_shown():
    page = Rendered(f'![mine]({PNG}) <img src="{PNG}" width=50> ![far](https://example.org/a.png)')
    assert [value for name, value in page.attributes if name == "src"] == [PNG, PNG]
    assert "not in the notebook: far" in page.text
    assert PNG in markup.picture(Picture("", "image/png", "iVBORw0K\nGgo=\n"))
    assert "<img" not in markup.picture(Picture("", "text/html", "AAAA"))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text("aé1 .,:-+#>=|!\"'()]", min_size=1).map(str.strip))
def test_the_short_cut_for_plain_text_changes_nothing(text):
    full = Rendered(f"{text}\n")
    assert (Rendered(text).tags, Rendered(text).text) == (full.tags, full.text)


PIECES = [
    *(
        "<script>",
        "</script>",
        "<svg onload=go()>",
        "<img src=x onerror=go()>",
        "<style>",
        "<math>",
    ),
    *(
        '<a href="',
        "javascript:go()",
        "<a href=data:text/html,x>",
        '">',
        "<img alt='",
        "'>",
        "<!--",
    ),
    *('<p id=a style="background:url(x);position:fixed">', "<table background=x>", "<iframe>", "$"),
    *("$$", "`", "![", "](", ")", PNG, r"\href{javascript:go()}{x}", r"\text{", "}", "\n\n", '"'),
    *(r"\style{background:url(x)}{y}", " onclick=go() ", "\ue0000\ue001", "&#xe000;9&#xe001;"),
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_nothing_can_run_or_fetch(source):
    page = Rendered(source)
    assert set(page.tags) <= markup.TAGS | mathml.TAGS
    allowed = {"rel", "target"}.union(mathml.ATTRIBUTES, *markup.ATTRIBUTES.values())
    for name, value in page.attributes:
        assert name in allowed
        assert name != "src" or value == PNG
        assert name != "href" or value.startswith("http")
        assert name != "style" or not any(word in value for word in ("url", "position"))
