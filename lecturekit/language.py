"""The language of figures, explorers, tables and exercise feedback."""

import gettext
from pathlib import Path

__all__ = ["set_language"]

LANGUAGES = ("en", "ru")
LOCALE_FOLDER = Path(__file__).parent / "locale"

_catalogue = gettext.NullTranslations()


def set_language(language: str) -> None:
    """Show figures, explorers, tables and exercise feedback in ``"en"`` or ``"ru"``.

    It applies to whatever is drawn or printed from now on. Error messages stay in English.
    """
    global _catalogue
    if not isinstance(language, str) or language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, got {language!r}.")
    _catalogue = (
        gettext.NullTranslations()
        if language == "en"
        else gettext.translation("lecturekit", LOCALE_FOLDER, [language])
    )


def current_language() -> str:
    return _catalogue.info().get("language", "en")


def _(message: str) -> str:
    """Translate a message. Call it when displaying, never at import."""
    return _catalogue.gettext(message)


def N_(message: str) -> str:
    """Mark a constant for the catalogue; ``_`` translates it when it is displayed."""
    return message
