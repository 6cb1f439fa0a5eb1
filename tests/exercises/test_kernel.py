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


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("odds = 0,8/0,2\ncheck('odds', odds)", "A decimal has a point"),
        ("odds = [0,1][0] / 0\ncheck('odds', odds)", ""),
        ("no_answer = 0,8/0,2", ""),
    ],
)
def test_an_answer_that_never_reaches_its_check_still_gets_advice(kernel, source, advice):
    _manager, client = kernel
    shown = []
    client.execute_interactive("from lecturekit.exercises import check", timeout=120)
    client.execute_interactive(source, output_hook=shown.append, timeout=120)
    assert "".join(message["content"].get("text", "") for message in shown)[:21] == advice
