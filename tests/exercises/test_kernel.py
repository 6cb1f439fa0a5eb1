"""What only a real kernel shows: its own exit(), its stop button, and lines that live in cells."""

import pytest
from nbval.kernel import start_new_kernel  # conftest.py gives its kernels their own sockets

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    manager, client = start_new_kernel(cwd=tmp_path_factory.mktemp("kernel"), startup_timeout=120)
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def feedback(kernel, body):
    """Check a sigmoid with this body. A line on standard error presses the stop button."""
    manager, client = kernel
    shown = []

    def on_output(message):
        if message["msg_type"] == "stream":
            manager.interrupt_kernel()
        if message["msg_type"] == "execute_result":
            shown.append(message["content"]["data"]["text/plain"])

    source = "import sys, threading\nfrom lecturekit.exercises import check\n"
    source += f"def f(z):\n    {body}\ncheck('sigmoid', f)"
    reply = client.execute_interactive(source, output_hook=on_output, timeout=120)["content"]
    assert (reply["status"], reply["payload"]) == ("ok", [])
    return shown[0]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("exit()", "calls exit()"),
        ("quit()", "calls exit()"),
        ("return zz + 1", "return zz + 1\n    NameError: name 'zz' is not defined"),
        ("while True: z = z + 1", "loop for ever"),
        ("print('waiting', file=sys.stderr, flush=True); threading.Event().wait()", "interrupted"),
    ],
)
def test_the_kernel_survives(kernel, body, words):
    assert words in feedback(kernel, body)
