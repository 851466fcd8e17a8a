import subprocess
import sys

import pytest

# The signal comes from a thread, which could not run if the call held the GIL.
SCRIPT = """
import io, os, signal, threading
from odwar import *
engine, dice = Engine(), Game("chaturaji")
dice.play("53")
[record] = pgn.read(io.StringIO("1. e3 e6 2. d3 d6 *"), rules="shatranj")
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    {call}
except KeyboardInterrupt:
    print("stopped", engine.best_move(Game(), 1) in Game().legal_moves())
"""


@pytest.mark.parametrize(
    "call",
    [
        "engine.best_move(Game(), time=3600)",
        "Engine(threads=2).analyse(Game(), 2, depth=64)",
        "while True: engine.analyse(dice, 5, time=3600)",
        "engine.annotate(record, depth=64)",
        "Tables('chaturanga', 'KPvKP', 'KPPvK', 'KRvKP')",
        "lab.compare(['jetan'], nodes=10**9, progress=False)",
    ],
)
def test_sigint_interrupts_long_calls(call):
    command = [sys.executable, "-c", SCRIPT.format(call=call)]
    process = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (process.stdout, process.stderr) == ("stopped True\n", "")
