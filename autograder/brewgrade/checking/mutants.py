"""Small automatic changes to the reference's functions, each of which the tests should catch."""

import ast
from collections.abc import Iterator, Sequence
from functools import partial

from brewgrade.checking.expected_results import Trial, answer_job, runs_here
from brewgrade.checks.names import bound_names
from brewgrade.formats.native import Course
from brewgrade.grading import shortfall
from brewgrade.model import Assignment, Question, Result

_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div, ast.Add),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.FloorDiv: (ast.Div,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.MatMult: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}
_OPPOSITES = {"min": "max", "argmin": "argmax", "sum": "mean", "any": "all", "floor": "ceil"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Each mutant of a function, as its changed line and its whole source."""
    tree = ast.parse(source)
    lines = ast.unparse(tree).split("\n")
    for node in list(ast.walk(tree)):
        for field, value in ast.iter_fields(node):
            for changed in _changes(node, field, value):
                setattr(node, field, changed)
                mutant = ast.unparse(tree)
                setattr(node, field, value)
                pairs = zip(lines, mutant.split("\n"), strict=True)
                yield next(new.strip() for old, new in pairs if new != old), mutant


def _changes(node: ast.AST, field: str, value: object) -> Iterator[object]:
    match node, field, value:
        case ast.UnaryOp(ast.USub() | ast.Invert()), "op", _:
            yield ast.UAdd()
        case ast.UnaryOp(ast.Not()), "operand", ast.expr() as operand:
            yield ast.UnaryOp(ast.Not(), operand)
        case _, "op", _:
            yield from (other() for other in _OPERATORS.get(type(value), ()))
        case ast.Compare(), "ops", list(operators):
            for at, operator in enumerate(operators):
                for other in _OPERATORS[type(operator)]:
                    yield [*operators[:at], other(), *operators[at + 1 :]]
        case ast.Constant(), "value", bool():
            yield not value
        case ast.Constant(), "value", int(number) | float(number):
            yield from (number + 1, number - 1) if number >= 1 else (number + 1,)
        case ast.Attribute() | ast.Name(), "attr" | "id", str(name) if name in _OPPOSITES:
            yield _OPPOSITES[name]


def trials(course: Course, assignment: Assignment) -> Iterator[Trial]:
    for question in filter(runs_here, assignment.questions):
        equivalent = course.answers(assignment.name, question.name).equivalent_mutants
        for line, source in _mutants_of(question):
            job = answer_job(course, assignment.name, question.name, source)
            verdict = partial(_is_caught, line in equivalent)
            yield Trial(f"{question.name}, mutant `{line}`", job, verdict)


def unknown_equivalents(question: Question, listed: Sequence[str]) -> Iterator[str]:
    """The entries of EQUIVALENT_MUTANTS that match no mutant."""
    lines = {line for line, _ in _mutants_of(question)} if listed else ()
    for line in (line for line in listed if line not in lines):
        yield f"{question.name}: EQUIVALENT_MUTANTS lists `{line}`, which is no mutant."


def _mutants_of(question: Question) -> Iterator[tuple[str, str]]:
    """Only the question's own function is changed, and not the helpers that come with it."""
    nodes = ast.parse(question.solution).body
    own = max(at for at, node in enumerate(nodes) if question.name in bound_names(node))
    before, after = (ast.unparse(ast.Module(part, [])) for part in (nodes[:own], nodes[own + 1 :]))
    for line, source in mutants(ast.unparse(nodes[own])):
        yield line, f"{before}\n{source}\n{after}"


def _is_caught(equivalent: bool, result: Result) -> str:
    if equivalent:
        return shortfall(result) and f"is listed as equivalent, but fails {shortfall(result)}"
    return "" if shortfall(result) else "survives"
