"""Small mechanical slips in a solution, which its exercise's cases should catch."""

import ast
import copy

OPERATORS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult}
NAMES = {"min": "max", "mean": "sum", "argmin": "argmax", "minimum": "maximum"}
NAMES |= {other: name for name, other in NAMES.items()}
DROPPED = {"sqrt", "abs"}


def mutants(source):
    """Yields (the changed line, the whole changed source) for one slip at a time."""
    tree = ast.parse(source)
    original = ast.unparse(tree).splitlines()
    for position in range(len(list(ast.walk(tree)))):
        changed = copy.deepcopy(tree)
        if slip(list(ast.walk(changed))[position]):
            lines = ast.unparse(changed).splitlines()
            yield next(b for a, b in zip(original, lines, strict=True) if a != b).strip(), lines


def slip(node):
    """Change the node in place, and say whether there was a slip to make."""
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in OPERATORS:
            node.op = OPERATORS[type(op)]()
        # Only a constant in a formula: one more iteration or a smaller tolerance is no mistake.
        case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=int() | float()) as constant):
            constant.value += 1
        case ast.Attribute(attr="T"):
            node.attr = "real"
        case ast.Attribute(attr=name) if name in NAMES:
            node.attr = NAMES[name]
        case ast.Call(func=ast.Name(id="min" | "max") as function):
            function.id = NAMES[function.id]
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[_]) if (
            name in DROPPED
        ):
            node.func = ast.parse("(lambda x: x)", mode="eval").body
        case _:
            return False
    return True
