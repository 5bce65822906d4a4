"""Makes the files that users install. `./run package` runs it; see docs/packaging.md."""
