"""Hands the notebooks to a student."""

from pathlib import Path

from lecturekit.publish._course import PublishError, check_outside_package, notebooks


def copy_notebooks(folder: Path, language: str) -> list[str]:
    """Copy those that the folder lacks, and say what became of each."""
    check_outside_package(folder)
    if folder.exists() and not folder.is_dir():
        raise PublishError(f"{folder} is a file; name a folder for the notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    return [f"{_copy(path, folder / path.name):<22}{path.name}" for path in notebooks(language)]


def _copy(source: Path, target: Path) -> str:
    content = source.read_bytes()
    try:
        # "x" fails on anything that exists, a dead link included, so no check can be outrun.
        file = target.open("xb")
    except FileExistsError:
        same = target.is_file() and target.read_bytes() == content
        return "already there" if same else "kept yours (differs)"
    try:
        with file:
            file.write(content)
    except BaseException:
        target.unlink()  # or the next run would keep half a notebook as the student's own
        raise
    return "copied"
