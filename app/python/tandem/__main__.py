"""The `tandem` command."""

import os
import sys

from tandem._native import HOME


def main() -> None:
    os.execv(HOME / "bin/tandem", ["tandem", *sys.argv[1:]])


if __name__ == "__main__":
    main()
