# The tools that make the packages. The compiler is one for glibc 2.28.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - cmake>=3.25,<5
  - ninja
  - pkg-config
  - gcc_impl_linux-64=14
  - gxx_impl_linux-64=14
  - sysroot_linux-64=2.28
  - patchelf>=0.19
  - xz
  - mypy>=1.7
  - pyproject-metadata>=0.9
  - wheel>=0.45
