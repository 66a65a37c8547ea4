"""A solver process: reads a job a line from standard input, until its parent closes that."""

import json
import os
import resource
import signal
import sys
import time
from contextlib import suppress
from functools import partial

from api.solving.jobs import perform
from engine.solver.search import Verdict

MEMORY_LIMIT_BYTES = 256 * 1000 * 1000


def main() -> None:
    parent = os.getppid()
    # Ctrl-C reaches the whole process group, and the server wants its requests finished.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(19)
    with suppress(ValueError, OSError):  # macOS refuses; a search also limits itself
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES))
    for line in sys.stdin:
        job = json.loads(line)
        try:
            result = perform(job, partial(_seconds_left, time.monotonic() + job["seconds"], parent))
        except MemoryError:
            result = {"verdict": Verdict.UNKNOWN}
        print(json.dumps(result), flush=True)


def _seconds_left(deadline: float, parent: int) -> float:
    if os.getppid() != parent:
        raise SystemExit
    return deadline - time.monotonic()


if __name__ == "__main__":
    main()
