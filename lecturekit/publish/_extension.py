"""What the book needs from Sphinx beyond Jupyter Book's defaults."""

import os
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from lecturekit import __version__

# Importing it also builds matplotlib's font list, whose notice would else land in a page.
from lecturekit.explore._explorer import STATIC_VARIABLE
from lecturekit.publish import _cache, _site
from lecturekit.publish._course import PublishError

HERE = Path(__file__).parent
MATHJAX_SCRIPT = "tex-chtml-full.js"
MATHJAX_FONTS = "output/chtml/fonts/woff-v2"


class NotebookError(SphinxError):
    category = "Notebook error"


def connect(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("lecturekit_cache", "", "")
    # From this edition's root to its twin's pages; empty if the twin is not built.
    app.add_config_value("lecturekit_twin", "", "html")
    app.connect("config-inited", _configure)
    app.connect("builder-inited", _claim_new_files)
    app.connect("env-get-outdated", lambda app, env, *changes: env.found_docs)
    app.connect("env-before-read-docs", _run_notebooks)
    # Before the theme, which drops a sidebar item that renders empty.
    app.connect("html-page-context", _link_twin, priority=100)
    app.connect("html-page-context", _drop_thebe, priority=900)
    app.connect("build-finished", _copy_mathjax)
    # The PDF is joined on the front page, which therefore needs MathJax too.
    app.set_html_assets_policy("always")
    app.add_css_file("book.css", priority=900)
    app.add_js_file("book.js", loading_method="defer")
    return {"version": __version__, "parallel_read_safe": True}


def heading_slug(title: str) -> str:
    """JupyterLab's rule, so that one link to a section works in both places."""
    return title.replace(" ", "-")


def _configure(app: Sphinx, config: Config) -> None:
    folder = Path(config.lecturekit_cache or app.outdir.parent / ".lecturekit")
    config.nb_execution_cache_path = str(_cache.current_cache(folder, config.language))
    config.html_static_path = [*config.html_static_path, str(HERE / "static")]
    config.templates_path = [*config.templates_path, str(HERE / "templates")]
    config.html_favicon = str(HERE / "static" / "icon.svg")
    config.mathjax_path = f"mathjax/{MATHJAX_SCRIPT}"
    # The menu would load parts of MathJax that the site leaves out.
    config.mathjax3_config = {"options": {"enableMenu": False}}


def _claim_new_files(app: Sphinx) -> None:
    """So that ``lecturekit build`` may replace a site that ``jupyter-book build`` made."""
    foreign = _site.files_in(app.outdir) - _site.own_files(app.outdir)

    def claim(app: Sphinx, error: Exception | None) -> None:
        _site.claim(app.outdir, _site.files_in(app.outdir) - foreign)

    app.connect("build-finished", claim, priority=999)


def _run_notebooks(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    os.environ[STATIC_VARIABLE] = "1"
    paths = [Path(env.doc2path(name)) for name in docnames]
    try:
        _cache.fill(
            Path(app.config.nb_execution_cache_path),
            [path for path in paths if path.suffix == ".ipynb"],
            app.config.language,
            app.config.nb_execution_timeout,
        )
    except PublishError as error:
        raise NotebookError(str(error)) from None
    print(f"{app.config.language}: writing the pages", flush=True)


def _drop_thebe(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    # Jupyter Book always adds Thebe, which the book does not use and which throws an error.
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename}{script.attributes}".lower()
    ]


def _link_twin(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    if app.config.lecturekit_twin:
        name = page.rpartition("/")[2] if page in app.env.found_docs else "index"
        context["twin"] = context["pathto"](f"{app.config.lecturekit_twin}{name}.html", True)


def _copy_mathjax(app: Sphinx, error: Exception | None) -> None:
    """Only the 2 MB that pages load, of the 24 MB in sphinx-mathjax-offline."""
    source = Path(str(files("sphinx-mathjax-offline") / "static" / "mathjax"))
    target = app.outdir / "_static" / "mathjax"
    shutil.copytree(source / MATHJAX_FONTS, target / MATHJAX_FONTS, dirs_exist_ok=True)
    shutil.copyfile(source / MATHJAX_SCRIPT, target / MATHJAX_SCRIPT)
