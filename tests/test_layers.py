"""The library's packages import one way, in the order that docs/architecture.md gives."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def test_a_package_imports_only_from_those_above_it():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    order = [name for cell in re.findall(r"^\| (`[^|]+) \|", page, re.MULTILINE) for name in re.findall(r"\w+", cell)]
    for path in ROOT.glob("src/qfraud/*/**/*.py"):
        package = path.relative_to(ROOT / "src/qfraud").parts[0]
        imported = re.findall(r"^\s*(?:from|import) (?:qfraud\.(\w+)|(stages))", path.read_text(encoding="utf-8"), re.M)
        assert {"".join(match) for match in imported} <= set(order[: order.index(package) + 1]), path
