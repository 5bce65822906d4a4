# All that building needs, without root. `./run conda` uses it; or by hand:
#   micromamba create -f environment.yml && micromamba activate tandem
#   cmake --preset release && cmake --build build
name: tandem
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake>=3.25
  - ninja
  - pkg-config
  - embree>=4
  - tbb-devel
  - libopenimageio>=3
  - libopencolorio
  - openexr
  - libopensubdiv
  - pugixml
  - cli11
  - fmt
  - nlohmann_json
  - libmd
  - xxhash
  - draco
  - meshoptimizer
  - assimp
  - openvdb
  - libboost-headers
  - libpng
  - libjpeg-turbo
  - libwebp
  - lcms2
  - zlib
  - zstd
  - ocl-icd
  - ocl-icd-system
  - clhpp
  - openimagedenoise
  - glfw
  - imgui
  - libgl-devel
