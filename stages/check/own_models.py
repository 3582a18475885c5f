"""Checking `<study>.own_models`, and showing DVC the files that they come from."""

import re
import shutil
import site
import sys
from collections.abc import Collection
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.core.files import write_text
from qfraud.models.catalogue import MODEL_NAMES
from stages.check.links import link
from stages.check.rules import SETTINGS, TEXT
from stages.common.own_models.loading import build_own_model, class_named
from stages.runner.outputs import output
from stages.runner.params import param
from stages.runner.study import Study
from stages.runner.workspace import study_names

# What this stage had imported before any own model.
_OUR_MODULES = frozenset(sys.modules)


def check_own_models(study: str, reserved: Collection[str]) -> None:
    taken = {*MODEL_NAMES, *reserved}
    for name, settings in param(f"{study}.own_models").items():
        key = f"{study}.own_models.{name}"
        if not isinstance(name, str) or not re.fullmatch(r"\w[\w-]*", name):
            raise QfraudError(f"{key}: a name is text of letters, digits, _ and -.")
        # Names become file names, and some file systems ignore case.
        if name.lower() in taken:
            raise QfraudError(f"{key}: another model is named {name.lower()}. Choose another name.")
        taken.add(name.lower())
        SETTINGS(key, settings)
        TEXT(f"{key}.class", settings.get("class"))
        build_own_model(key, settings)


def link_own_sources() -> None:
    """Each study's `own_sources` folder gets its classes' files, and the user's modules that they import."""
    listing = ""
    for study in (name for name in study_names() if "own_models" in param(name)):
        paths = sorted(settings["class"] for settings in param(f"{study}.own_models").values())
        modules = {class_named(study, path).__module__ for path in paths}
        if modules:
            modules |= {name for name in sys.modules.keys() - _OUR_MODULES if _is_editable(name)}
        folder = Study(study).data / "own_sources"
        shutil.rmtree(folder, ignore_errors=True)
        # DVC warns of an empty folder.
        write_text(folder / "classes.txt", " ".join(paths) + "\n")
        for module in modules:
            if file := _file_of(module):
                link(folder / f"{module}.py", file)
        listing += f"{study}: {' '.join(paths)}\n"
    # With this output, DVC runs this stage again whenever the links may be old.
    write_text(output(Path("data/own_classes.txt")), listing)


def _file_of(module: str) -> Path | None:
    file = getattr(sys.modules.get(module), "__file__", None)
    return Path(file).resolve() if isinstance(file, str) and Path(file).is_file() else None


def _is_editable(module: str) -> bool:
    """Whether the module is neither an installed package nor a stage."""
    if module.partition(".")[0] in {"stages", *sys.stdlib_module_names}:
        return False
    file, installed = _file_of(module), [*site.getsitepackages(), site.getusersitepackages()]
    return file is not None and not any(file.is_relative_to(Path(folder).resolve()) for folder in installed)
