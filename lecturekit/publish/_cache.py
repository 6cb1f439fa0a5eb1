"""Keeps the outputs of notebooks until they, or anything that they import, change."""

import hashlib
import shutil
import sys
from importlib.metadata import distributions
from pathlib import Path

import nbformat
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn

from lecturekit.publish._course import PACKAGE
from lecturekit.publish._execute import execute

NO_EFFECT_ON_OUTPUTS = {"__pycache__", "_course", "publish"}


def fingerprint(package: Path = PACKAGE) -> str:
    """A digest of the package's code, data and messages, and of every installed version."""
    versions = sorted({f"{found.name} {found.version}" for found in distributions()})
    digest = hashlib.sha256(repr([sys.version, versions]).encode())
    for path in sorted(package.rglob("*")):
        inside = path.relative_to(package)
        if path.is_file() and NO_EFFECT_ON_OUTPUTS.isdisjoint(inside.parts):
            digest.update(repr([inside.as_posix(), path.read_bytes()]).encode())
    return digest.hexdigest()[:16]


def current_cache(folder: Path, language: str) -> Path:
    """The cache for the package as it is now. Those for its earlier states are removed."""
    current = folder / f"outputs-{language}-{fingerprint()}"
    for earlier in folder.glob(f"outputs-{language}-" + "[0-9a-f]" * 16):
        if earlier != current:
            shutil.rmtree(earlier)
    return current


def fill(cache_path: Path, notebooks: list[Path], language: str, timeout: int) -> None:
    """Run the notebooks that the cache lacks. MyST-NB then finds them all there."""
    cache = get_cache(cache_path)
    for number, path in enumerate(notebooks, 1):
        notebook = nbformat.read(path, as_version=4)
        name = f"{language}/{path.name}"
        try:
            cache.match_cache_notebook(notebook)
        except KeyError:
            print(f"[{number}/{len(notebooks)}] {name}: running", flush=True)
            execute(notebook, name, timeout)
            bundle = CacheBundleIn(notebook, str(path))
            cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
        else:
            print(f"[{number}/{len(notebooks)}] {name}: unchanged", flush=True)
