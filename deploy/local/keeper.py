"""Runs a command at low priority, for as long as standard input stays open.

The game holds the other end of that pipe. However it ends, `kill -9` included, the system closes
the pipe, and the command ends too. This is a script of its own, so that it stays small in memory:

    python keeper.py EXTRA_ENVIRONMENT_AS_JSON COMMAND...
"""

import json
import os
import signal
import subprocess
import sys
import threading

_NICENESS = 5  # Discord must be answered within three seconds, and a creature need not be


def main(extra_environment: str, *command: str) -> int:
    if sys.platform == "win32":
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS
    else:
        priority = 0
        os.nice(_NICENESS)
    environment = os.environ | json.loads(extra_environment)
    try:
        child = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, env=environment, creationflags=priority
        )
    except OSError as error:
        print(error)
        return 1

    def kill_at_end_of_input() -> None:
        os.read(sys.stdin.fileno(), 1)
        child.kill()  # nothing that runs here has anything to save

    signal.signal(signal.SIGTERM, lambda *_: child.kill())
    threading.Thread(target=kill_at_end_of_input, daemon=True).start()
    status = child.wait()
    if status < 0:
        print(f"Ended by a signal: {signal.strsignal(-status)}")
    return 1 if status else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
