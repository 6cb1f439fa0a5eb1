"""A script that forks a kernel for each line that it reads, and ends with its input.

It never imports lecturekit or runs a page, so each kernel is as fresh as a new process.
"""

import json
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module


def serve() -> None:
    del sys.path[0]  # this folder; Python's -P would also keep the page's folder out
    # Both are read on import. With the first, a kernel ends when this script does.
    os.environ["JPY_PARENT_PID"] = str(os.getpid())
    os.environ.setdefault("MPLBACKEND", "module://matplotlib_inline.backend_inline")
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that a kernel that has ended is gone
    for line in sys.stdin:
        from ipykernel.kernelapp import IPKernelApp  # only now: a rebuild may need no kernel

        request = json.loads(line)
        for module in request["modules"]:
            with suppress(ImportError):  # the page will say so
                import_module(module)
        if pid := os.fork():
            print(pid, flush=True)
            continue
        os.setsid()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        log = os.open(request["log"], os.O_WRONLY | os.O_APPEND)
        for stream, file in enumerate([os.open(os.devnull, os.O_RDONLY), log, log]):
            os.dup2(file, stream)
        os.chdir(request["folder"])
        os.environ.update(request["environment"])
        IPKernelApp.launch_instance(["-f", request["connection"]])
        return


if __name__ == "__main__":
    serve()
