"""The child process of an engine: `python child.py ADAPTER SCRATCH`. It may run where HTP Explorer is not installed.

ADAPTER is a file with a class `Adapter`, which has `load(game)` and `step(action)`. Requests and replies are lines of
JSON. The child ends when its input does, however its parent ended, and removes the folder SCRATCH.
"""

import gc
import json
import os
import queue
import runpy
import shutil
import signal
import sys
import threading


def main(adapter_file: str, scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # engines print
    os.environ["TMPDIR"] = scratch
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            requests.put(line)
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(0)

    threading.Thread(target=listen).start()
    try:
        adapter = runpy.run_path(adapter_file)["Adapter"]()
        gc.freeze()  # searching for cycles is otherwise a third of the time that ALFWorld takes to load a game
        gc.set_threshold(100_000)
        print(json.dumps({}), file=replies)
        while True:
            method, argument = json.loads(requests.get())
            print(json.dumps(getattr(adapter, method)(argument)), file=replies)
    except BaseException as error:  # ALFWorld's planner calls sys.exit on a bad game
        print(json.dumps({"error": f"{type(error).__name__}: {error}"}), file=replies)


if __name__ == "__main__":
    main(*sys.argv[1:])
