"""Run the benchmarks and print a Markdown table. The exit status is 1 if a target is missed."""

import argparse
import compileall
import os
import pkgutil
import platform
import re
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import Row
from lecturekit._files import PACKAGE

HEADER = "| Work | Measured | At most | Target | Details |\n|---|--:|--:|---|---|"


def groups() -> list[str]:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    return [module.name for module in modules if not module.name.startswith("_")]


def machine() -> str:
    # On Linux, platform.processor() gives only the architecture.
    cpuinfo = Path("/proc/cpuinfo")
    models = re.findall(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else []
    processor = models[0] if models else platform.processor()
    # A virtual machine may name only the family; the vector instructions tell its members apart.
    vectors = " ".join(np.show_config("dicts")["SIMD Extensions"].get("found", []))
    return (
        f"{processor} ({vectors}), {os.cpu_count()} cores, "
        f"{platform.system()} {platform.machine()}. "
        f"Python {platform.python_version()}, NumPy {version('numpy')}, "
        f"scikit-learn {version('scikit-learn')}.\n"
        "One thread. A ratio of times takes the best processor time of each side, run in turns."
    )


def line(row: Row) -> str:
    measured, limit = f"{row.value:,.2f} {row.unit}", f"{row.limit:,g} {row.unit}"
    verdict = "met" if row.met else "**missed**"
    return f"| {row.work} | {measured} | {limit} | {verdict} | {row.details} |"


def main(arguments: list[str] | None = None) -> int:
    known = groups()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("group", nargs="*", help=f"any of {', '.join(known)}; all by default")
    chosen = parser.parse_args(arguments).group or known
    if unknown := [name for name in chosen if name not in known]:
        parser.error(f"there is no group {unknown[0]!r}; choose from {', '.join(known)}")
    # As pip does. Under PYTHONDONTWRITEBYTECODE each fresh Python would compile our side alone.
    compileall.compile_dir(PACKAGE, quiet=1)
    # The limit on threads holds only for libraries that are already loaded.
    modules = [import_module(f"benchmarks.{name}") for name in chosen]

    print(machine(), HEADER, sep="\n\n", flush=True)
    all_met = True
    with threadpool_limits(1):
        for module in modules:
            for row in module.rows():
                print(line(row), flush=True)
                all_met &= row.met
    return 0 if all_met else 1


if __name__ == "__main__":
    raise SystemExit(main())
