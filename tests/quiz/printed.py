"""Reads a quiz's files as their users would: the papers as text, and the key as a table."""

import csv
import html
import re
from dataclasses import dataclass

NUMBER = r"(?<![\w.])-?\d+(?:\.\d+)?"


@dataclass
class Printed:
    text: str
    numbers: list  # Those of the sentence, in order.
    rows: list  # The numbers in each row of the table that has any, without its label.
    choices: list
    instruction: str


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).replace("−", "-").split())


def numbers(markup):
    return [float(each) for each in re.findall(NUMBER, words(markup))]


def read_questions(folder):
    """Every question of every paper, in the order of the page."""
    page = (folder / "papers.html").read_text(encoding="utf-8")
    found = []
    for text, reply in re.findall(r'class="text">(.*?)<p class="reply">(.*?)</p>', page, re.S):
        sentence, _, table = text.partition("<table")
        rows = [numbers(row) for row in re.findall(r"<tr>.*?</t[dh]>(.*?)</tr>", table, re.S)]
        choices = [words(each) for each in re.findall(r"</b>(.*?)</span>", reply)]
        instruction = words(reply.partition("</i>")[0])
        found.append(
            Printed(words(text), numbers(sentence), [*filter(None, rows)], choices, instruction)
        )
    return found


def read_key(folder):
    with (folder / "key.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
