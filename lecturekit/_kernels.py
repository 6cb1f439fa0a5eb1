"""Lets kernels start side by side."""

import sys
from uuid import uuid4

from traitlets.config import Config


def own_sockets() -> Config:
    """Settings for one kernel's manager, with addresses that no other kernel can take."""
    # Jupyter picks free ports a second before the kernel binds them, and Linux may give one out
    # again meanwhile. A socket whose name starts with @ needs neither a port nor a file.
    sockets = {"transport": "ipc", "ip": f"@lecturekit-{uuid4()}"}
    return Config({"KernelManager": sockets if sys.platform == "linux" else {}})
