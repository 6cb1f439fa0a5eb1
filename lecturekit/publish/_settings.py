"""All that the build tells the process of one edition."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    language: str
    # Where the edition is written, and where the notebooks' outputs are kept.
    html: Path
    cache: Path
    # What runs in the reader's browser, or None if it cannot be had.
    runtime: Path | None
    # The folder of a lecturer's own course, in which its notebooks run.
    own: Path | None = None
    # Links from this edition's root: to its twin's pages, if it is built, and to the site's root.
    to_twin: str = ""
    to_site: str = ""
