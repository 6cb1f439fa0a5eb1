"""Fetches what runs in the reader's browser: Python, NumPy, the editor and the slide show."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from lecturekit._files import CommandError

RECIPE = Path(__file__).parent / "runtime"
FROM_NPM = {
    "pyodide": [
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "pyodide-lock.json",
        "python_stdlib.zip",
    ],
    "reveal.js": ["dist/reveal.js", "dist/reveal.css", "dist/plugin/notes.js"],
}
FOR_PYODIDE = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
SECONDS_TO_FETCH = 300


def fetched(required: bool | None = None) -> Path | None:
    """The folder of the runtime, from the user's cache if it is there. None if it cannot be had.

    It is ``required`` by default in a CI job, which would publish the site with nobody looking.
    """
    if required is None:
        required = os.environ.get("CI", "").lower() not in ("", "0", "false")
    recipe = [path.read_bytes() for path in sorted([*RECIPE.glob("*.*"), Path(__file__)])]
    version = hashlib.sha256(b"".join(recipe)).hexdigest()[:12]
    folder = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "lecturekit", version)
    if not folder.is_dir():
        print("Fetching Python for the browser, and the editor (once).", flush=True)
        try:
            _fetch(folder)
        except (CommandError, OSError, subprocess.TimeoutExpired) as error:
            if required:
                raise CommandError(
                    f"Nothing was built, since the site would lack Run and slides: {error}\n"
                    "To build without them, use lecturekit build --no-require-runtime."
                ) from None
            print(f"The book is built without Run and without slides: {error}", flush=True)
            return None
    return folder


def _fetch(folder: Path) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise CommandError("npm was not found. Install Node.js, and build again.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        work = shutil.copytree(RECIPE, Path(scratch, "work"))
        made = work / "made"
        # Both clients check each download against the hashes of the recipe.
        _run("npm", [npm, "ci", "--ignore-scripts", "--no-audit", "--fetch-retries=0"], work)
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        _run("pip", [*pip, *FOR_PYODIDE, "--require-hashes", "-r", "numpy.txt"], work)
        bundle = ["editor.js", "--bundle", "--minify", "--outfile=made/editor.js"]
        _run("esbuild", [npm, "exec", "--no", "--", "esbuild", *bundle], work)
        next(work.glob("numpy-*.whl")).rename(made / "numpy.zip")
        for package, names in FROM_NPM.items():
            for name in names:
                shutil.copy(work / "node_modules" / package / name, made)
        if not folder.is_dir():  # another build may have got there first
            made.rename(folder)


def _run(name: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=SECONDS_TO_FETCH
    )
    if done.returncode:
        raise CommandError(f"{name} failed.\n{done.stderr.strip()[-600:]}")
