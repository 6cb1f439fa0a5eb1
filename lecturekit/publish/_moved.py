"""Old addresses that must still arrive, from ``book/moved.yml``."""

from collections.abc import Collection

import yaml

from lecturekit._files import ROOT


def anchors_and_pages(pages: Collection[str]) -> tuple[dict[str, dict[str, str]], dict[str, str]]:
    """The anchors that have left each page, and the old names of these pages."""
    path = ROOT / "book" / "moved.yml"
    moved = yaml.safe_load(path.read_text("utf-8")) if path.exists() else {}
    anchors = {page: entry for page, entry in moved.items() if isinstance(entry, dict)}
    # A lecturer's copy may still have the page under its old name.
    gone = moved.keys() - anchors.keys() - set(pages)
    return anchors, {old: moved[old] for old in sorted(gone) if moved[old] in pages}


def forwarding_page(name: str, language: str) -> str:
    return (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8"><title>{name}</title>'
        f'<script>location.replace("{name}.html" + location.hash)</script>'
        f'<a href="{name}.html">{name}</a></html>\n'
    )
