"""The first stage. It reads all of params.yaml, so DVC runs it even for a key that no other stage lists."""

from importlib import import_module
from pathlib import Path
from typing import Any

from qfraud.core.files import write_text
from stages.check import shared_keys
from stages.check.idle import Conditional, refuse_idle
from stages.check.links import link
from stages.check.own_models import check_own_models, link_own_sources
from stages.check.rules import check_against
from stages.common.sources.fetching import Sources
from stages.common.sources.user_files import PLACEHOLDER
from stages.runner.outputs import output
from stages.runner.params import all_params, param
from stages.runner.study import Study
from stages.runner.workspace import study_names


def main() -> None:
    check_against(whole_schema(), "", all_params())
    refuse_idle(shared_keys.conditionals())
    for name in study_names():
        schema = import_module(f"stages.{name}.schema")
        refuse_idle(schema.conditionals())
        _link_user_files(import_module(f"stages.{name}.fetch").SOURCES)
        if "own_models" in param(name):
            check_own_models(name, schema.RESERVED_NAMES)
    link_own_sources()


def whole_schema() -> dict[str, Any]:
    schema = dict(shared_keys.SCHEMA)
    for name in study_names():
        schema |= import_module(f"stages.{name}.schema").SCHEMA
    return schema


def _link_user_files(sources: Sources) -> None:
    key, folder, own = f"{sources.study}.path", Study(sources.study).data, sources.user_path()
    refuse_idle([Conditional(key, PLACEHOLDER, acts=own is not None, needs=f"{sources.study}.source=custom")])
    link(folder / "user_files", own or Path(PLACEHOLDER))
    # With this output, DVC runs this stage before `fetch`, and again whenever the link may be missing or old.
    write_text(output(folder / "user_files.txt"), param(key) + "\n")
