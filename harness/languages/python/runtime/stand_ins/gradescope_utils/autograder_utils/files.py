from __future__ import annotations

from pathlib import Path

from gradewright_host.endings import FOLDER

SUBMISSION_BASE = str(Path(FOLDER, ".autograder", "submission"))


def check_submitted_files(paths: list[str], base: str = SUBMISSION_BASE) -> list[str]:
    """Those of the paths that were not handed in."""
    return [path for path in paths if not Path(base, path).is_file()]
