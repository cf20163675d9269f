"""The banks as Moodle XML, with a category for each question to draw from at random."""

from collections.abc import Sequence
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from brewgrade.quiz.questions import Bank, Version
from brewgrade.quiz.wording import as_choice, as_html, feedback


def moodle_xml(assignment: str, banks: Sequence[Bank]) -> bytes:
    quiz = Element("quiz")
    for bank in banks:
        category = SubElement(quiz, "question", type="category")
        _add_text(category, "category", f"$course$/top/{assignment}/{bank.name}")
        for number, version in enumerate(bank.versions, 1):
            quiz.append(_question(f"{bank.name}, version {number}", version))
    indent(quiz)
    return tostring(quiz, encoding="utf-8", xml_declaration=True)


def _question(name: str, version: Version) -> Element:
    question = Element("question", type="multichoice" if version.choices else "numerical")
    _add_text(question, "name", name)
    text = f"{as_html(version.text)}<p>{version.instruction}</p>"
    _add_text(question, "questiontext", text, format="html")
    SubElement(question, "defaultgrade").text = "1"
    if version.choices:
        settings = {"single": "true", "shuffleanswers": "true", "answernumbering": "ABCD"}
        for setting, value in settings.items():
            SubElement(question, setting).text = value
        for choice in version.choices:
            _add_answer(question, version, choice, as_choice(choice))
    else:
        # Moodle takes the first answer that fits, so the right one leads.
        for typed in (version.right, *version.wrong):
            answer = _add_answer(question, version, typed, str(typed))
            SubElement(answer, "tolerance").text = str(version.tolerance)
    return question


def _add_answer(question: Element, version: Version, value: Decimal, text: str) -> Element:
    answer = _add_text(question, "answer", text, fraction="100" if value == version.right else "0")
    _add_text(answer, "feedback", str(feedback(version.wrong.get(value, ()))), format="html")
    return answer


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element
