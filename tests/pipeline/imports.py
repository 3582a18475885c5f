"""Which of our files a stage can import, on any branch."""

import ast
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def _file_of(module):
    path = ROOT / ("src" if module.startswith("qfraud") else "") / module.replace(".", "/")
    found = [file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()]
    return found[0] if found and module.startswith(("qfraud", "stages")) else None


def has_code(file):
    """Whether there is more to the file than a docstring."""
    return len(ast.parse(file.read_text(encoding="utf-8")).body) > 1


def reachable(*modules):
    files, waiting = set(), list(modules)
    while waiting:
        module = waiting.pop()
        file = _file_of(module)
        if file is None or file in files:
            continue
        files.add(file)
        waiting.append(module.rpartition(".")[0] or module)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                waiting += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                waiting += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return {file.relative_to(ROOT).as_posix() for file in files if has_code(file)}
