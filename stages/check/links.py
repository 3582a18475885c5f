"""DVC watches a user's files through links.

It would seek the path itself from the copy that --temp makes, and apply no .dvcignore outside the repository.
"""

import os
from pathlib import Path


def link(path: Path, target: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(os.path.relpath(target.resolve(), path.parent.resolve()))
