"""Starts kernels by forking, since importing the libraries anew would take a third of a build."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jupyter_client.provisioning.local_provisioner import LocalProvisioner

Server = subprocess.Popen[str]
SLOW_IMPORT = re.compile(r"(?m)^(?:from|import) ((?:matplotlib|numpy|pandas|sklearn|sympy)[\w.]*)")


@contextmanager
def fork_server() -> Iterator[Server | None]:
    if sys.platform != "linux":  # elsewhere the libraries do not survive a fork
        yield None
        return
    command = [sys.executable, str(Path(__file__).with_name("_fork_server.py"))]
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, start_new_session=True) as server:
        yield server


class Forked(LocalProvisioner):
    """Jupyter's way to start, watch and signal a kernel. ``code`` is what it is going to run."""

    server: Server
    code: str

    async def launch_kernel(self, cmd: list[str], **options: Any) -> Any:
        request = {
            "modules": SLOW_IMPORT.findall(self.code),
            "connection": cmd[cmd.index("-f") + 1],
            "folder": str(options["cwd"]),
            "environment": options["env"],
            "log": options["stderr"].name,
        }
        print(json.dumps(request), file=self.server.stdin, flush=True)
        answer = self.server.stdout.readline() if self.server.stdout else ""
        if not answer:
            raise RuntimeError("The kernel could not be started.")
        self.pid = self.pgid = int(answer)
        self.process = _Kernel(self.pid)  # type: ignore[assignment]
        return self.connection_info


class _Kernel:
    """As much of Popen as the provisioner uses, for a process that is not our child."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int) -> None:
        self.pid = pid

    def send_signal(self, number: int) -> None:
        os.kill(self.pid, number)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)

    def poll(self) -> int | None:
        return None if os.path.exists(f"/proc/{self.pid}") else 0

    def wait(self) -> int:
        while self.poll() is None:
            time.sleep(0.01)
        return 0
