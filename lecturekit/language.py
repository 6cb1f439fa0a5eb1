"""The language of figures, explorers, tables and exercise feedback."""

import json
from pathlib import Path

from lecturekit import course
from lecturekit._files import PACKAGE, CommandError

__all__ = ["set_language"]

LANGUAGES = ("en", "ru")

_language = "en"
_translations: dict[str, str] = {}


def set_language(language: str) -> None:
    """Show figures, explorers, tables and exercise feedback in ``"en"`` or ``"ru"``.

    It applies to whatever is drawn or printed from now on. Error messages stay in English.
    """
    global _language, _translations
    if not isinstance(language, str) or language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, got {language!r}.")
    # A lecturer's copy is read last, so that its words win.
    parts = [folder / part for folder in reversed(course.folders()) for part in course.PARTS]
    translations: dict[str, str] = {}
    for folder in [PACKAGE, *parts]:
        translations |= _read_catalogue(folder / f"{language}.json")
    _language, _translations = language, translations


def current_language() -> str:
    return _language


def _read_catalogue(path: Path) -> dict[str, str]:
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise CommandError(f"{path} cannot be read: {error}") from None


def _(message: str) -> str:
    """Translate a message. Call it when displaying, never at import."""
    return _translations.get(message) or message


def N_(message: str) -> str:
    """Mark a constant for the catalogue; ``_`` translates it when it is displayed."""
    return message
