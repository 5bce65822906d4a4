"""All that depends on the operating system is in the folders of one system: in util/os for the
library, and in app/os for the programs. A port is then another such folder for each."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ("kernel", "util", "scene", "device", "render", "app")
SYSTEM_FOLDERS = [
    ROOT / top / "os" / name for name in ("linux", "windows") for top in ("util", "app")
]
# Users' compilers read it, so it cannot leave the choice to our build.
EXPORT_MARK = ROOT / "render/include/tandem/export.h"

HEADERS = """
    aio alloca cpio dirent dlfcn elf endian execinfo fcntl features fnmatch ftw getopt glob grp
    ifaddrs io langinfo libgen link malloc mntent mqueue netdb poll process pthread pty pwd regex
    sched semaphore signal spawn strings syscall syslog termios ucontext unistd utime windows
    winsock2 wordexp
""".split()
SIGNS = re.compile(
    "|".join(
        [
            rf"#\s*include <(?:(?:{'|'.join(HEADERS)})\.h|csignal)>",
            r"#\s*include <(?:arpa|asm|bits|linux|mach|net|netinet|sys)/",
            r'#\s*include ".*\b(?:linux|windows)/',
            r"(?<![\w.>])/(?:proc|sys|dev|etc|usr)/",
            r'\.so[."]',
            r"\b(?:__linux__|__APPLE__|_WIN32)\b",
            # The C++ headers of glibc declare these too.
            r"\b(?:popen|setenv|unsetenv|fileno|mkstemp|realpath|gmtime_r|localtime_r)\(",
        ]
    )
)


def system_code_in(path: Path) -> list[str]:
    return [
        f"{path.relative_to(ROOT)}:{number}: {line.strip()}"
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if SIGNS.search(line)
    ]


class SystemCode(unittest.TestCase):
    def test_it_is_only_in_the_folders_of_a_system(self) -> None:
        found = [
            line
            for layer in LAYERS
            for path in sorted((ROOT / layer).rglob("*"))
            if path.suffix in (".h", ".c", ".cpp", ".cl") and path.parent not in SYSTEM_FOLDERS
            if path != EXPORT_MARK
            for line in system_code_in(path)
        ]
        self.assertEqual(found, [], "declare what these need in util/os or app/os")

    def test_the_search_finds_it_there(self) -> None:
        found = "\n".join(system_code_in(SYSTEM_FOLDERS[0] / "process.cpp"))
        for sign in ("<unistd.h>", "<sys/wait.h>", "<csignal>", "/proc/", "linux/posix.h"):
            self.assertIn(sign, found)


if __name__ == "__main__":
    unittest.main()
