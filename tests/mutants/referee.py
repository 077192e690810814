"""The referee's modules, and every mutant that cosmic-ray makes of them."""

import ast
from difflib import ndiff
from pathlib import Path
from typing import NamedTuple

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

import fivedice

PACKAGE = Path(fivedice.__file__).parent
MODULES = [
    *("dice", "fields", "games/one_turn", "games/bunko"),
    *sorted(
        f"games/scorecard/{file.stem}"
        for file in PACKAGE.glob("games/scorecard/*.py")
        if file.stem not in ("__init__", "drawing")
    ),
    *("api/one_turn", "api/bunko", "api/scorecards", "api/cards", "api/game_state"),
]
# Those with arguments replace variables that a configuration names.
_OPERATORS = [kind() for kind in map(get_operator, operator_names()) if not kind.arguments()]


class Mutant(NamedTuple):
    module: str
    line: int
    place: str  # the function, class or assignment, as in "Card.totals"
    is_in_function: bool  # and so runs only if that is called
    operator: object
    occurrence: int

    @property
    def file(self):
        return PACKAGE / f"{self.module}.py"

    def source(self):
        return mutate_code(self.file.read_text(), self.operator, self.occurrence)

    def __str__(self):
        changes = ndiff(self.file.read_text().splitlines(), self.source().splitlines())
        last = [line for line in changes if line.startswith(("-", "+"))][-1]
        return f"{self.module}.py:{self.line} {self.place}: {last[0]} {last[1:].strip()}"


def mutants_of(module):
    source = (PACKAGE / f"{module}.py").read_text()
    nodes, tree = list(ast_nodes(get_ast(source))), ast.parse(source)
    unions = _unions(tree)
    for operator in _OPERATORS:
        starts = [start for node in nodes for start, _ in operator.mutation_positions(node)]
        for occurrence, (line, column) in enumerate(starts):
            if (line, column) not in unions:
                yield Mutant(module, line, *_place(tree.body, line), operator, occurrence)


def _unions(tree):
    """Where each | of an annotation stands. cosmic-ray would make `int + None` of `int | None`."""
    annotations = (
        getattr(node, key, None) for node in ast.walk(tree) for key in ("annotation", "returns")
    )
    return {
        (node.left.end_lineno, node.left.end_col_offset + 1)
        for annotation in filter(None, annotations)
        for node in ast.walk(annotation)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr)
    }


def _place(statements, line):
    statement = next(statement for statement in statements if line <= statement.end_lineno)
    match statement:
        case ast.ClassDef(name=name, body=body) if line >= body[0].lineno:
            inner, is_in_function = _place(body, line)
            return f"{name}.{inner}", is_in_function
        case ast.ClassDef(name=name, body=body) | ast.FunctionDef(name=name, body=body):
            return name, line >= body[0].lineno
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
            return ast.unparse(target), False
    return "top", False
