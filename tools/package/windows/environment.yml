# The tools that make the packages for Windows. The compiler links to the Universal C Runtime.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - cmake>=3.25,<3.30  # From then on, OpenImageIO 2.5 wants Boost's own CMake files.
  - ninja
  - pkg-config
  - gcc_impl_win-64=14
  - gxx_impl_win-64=14
  - nasm
  - mypy>=1.7
  - pyproject-metadata>=0.9
  - wheel>=0.45
