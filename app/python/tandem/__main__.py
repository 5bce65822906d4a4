"""The `tandem` command."""

import os
import signal
import subprocess
import sys

from tandem._native import HOME


def main() -> None:
    if sys.platform == "win32":
        # There exec would return to the shell at once. Ctrl-C is for the program to handle.
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGBREAK, lambda *_: None)
        sys.exit(subprocess.call([HOME / "bin/tandem.exe", *sys.argv[1:]]))
    os.execv(HOME / "bin/tandem", ["tandem", *sys.argv[1:]])


if __name__ == "__main__":
    main()
