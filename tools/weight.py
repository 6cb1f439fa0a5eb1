"""What a built page costs its reader, for the tests and the benchmarks."""

import re
from pathlib import Path


def page_weight(page: Path) -> int:
    """The bytes of a page, its pictures and our own scripts; not the theme's, or MathJax."""
    html = page.read_text("utf-8")
    pictures = re.findall(r'src="([./]*_images/[^"]+)"', html)
    scripts = re.findall(r'<script defer="defer" src="([./]*_static/[\w-]+\.js)', html)
    files = {page, *map(page.parent.joinpath, pictures + scripts)}
    if "data-exercise=" in html:
        files |= set(page.parents[1].glob("_runtime/*/editor.js"))
    return sum(path.stat().st_size for path in files)
