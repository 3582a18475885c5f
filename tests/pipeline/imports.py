"""Which of our files a stage can import, on any branch."""

import ast
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Estimators import this for a DataFrame that isn't all floats. No stage has one, as the test of a real run shows.
NEVER_IMPORTED = "qfraud.tables.frames"


def _file_of(module):
    path = ROOT / ("src" if module.startswith("qfraud") else "") / module.replace(".", "/")
    found = [file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()]
    return found[0] if found and module.startswith(("qfraud", "stages")) else None


def has_code(file):
    """Whether there is more to the file than a docstring. The package's list of exports changes no result."""
    return (
        not file.as_posix().endswith("src/qfraud/__init__.py")
        and len(ast.parse(file.read_text(encoding="utf-8")).body) > 1
    )


def _names_a_model(call):
    """`spec_of` imports a model by its name. The names that are not spelt out show when the stage runs."""
    is_builder = getattr(call.func, "id", None) in ("spec_of", "paper_model", "checked_model", "practical_model")
    return is_builder and isinstance(call.args[0], ast.Constant)


def reachable(*modules):
    files, waiting = set(), list(modules)
    while waiting:
        module = waiting.pop()
        file = _file_of(module)
        if file is None or file in files or module.startswith(NEVER_IMPORTED):
            continue
        files.add(file)
        waiting.append(module.rpartition(".")[0] or module)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                waiting += [alias.name for alias in node.names]
            elif isinstance(node, ast.Call) and _names_a_model(node):
                waiting.append(f"qfraud.models.{node.args[0].value}")
            elif isinstance(node, ast.ImportFrom):
                waiting += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return {file.relative_to(ROOT).as_posix() for file in files if has_code(file)}
