"""Makes the packages for Windows, on Linux, with mingw-w64."""
