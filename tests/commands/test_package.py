import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def test_the_wheel_works_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    (tmp_path / "t.csv").write_text("from,to,eth\na,b,2\n")
    code = "import qfraud; print(qfraud.__file__, qfraud.account_features('t.csv').strength.sum(), qfraud.QuboSVC())"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment, text=True)
    assert shown.split() == [str(tmp_path / "site/qfraud/__init__.py"), "4.0", "QuboSVC()"]


@pytest.mark.parametrize(
    ("module", "code", "extra"),
    [
        ("torch", "import qfraud.graph.training", "graph"),
        ("qiskit_ibm_runtime", "from qfraud import IBMDevice", "ibm"),
        ("dwave.cloud", "from qfraud import Annealer", "dwave"),
        ("distributed", "from qfraud.core.parallel import run_tasks; run_tasks(abs, [(1,)])", "dask"),
    ],
)
def test_a_missing_extra_names_its_install_command(module, code, extra):
    blocker = (
        "import sys\nclass Blocker:\n  def find_spec(self, name, *_):\n"
        f"    if name == {module!r}: raise ModuleNotFoundError(name=name)\nsys.meta_path.insert(0, "
        "Blocker())\n"
    )
    environment = os.environ | {"QFRAUD_SCHEDULER": "unused"}
    done = subprocess.run([sys.executable, "-c", blocker + code], capture_output=True, text=True, env=environment)
    assert f'pip install ".[{extra}]"' in done.stderr.splitlines()[-1]
