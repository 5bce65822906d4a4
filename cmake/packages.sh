# shellcheck shell=bash
# Debian's packages for building and testing Tandem. For ./run and .ci/run.

build_packages=(
  g++ cmake make ninja-build ccache pkg-config
  libembree-dev libtbb-dev libopenimageio-dev libpugixml-dev libcli11-dev libfmt-dev
  nlohmann-json3-dev libmd-dev libosd-dev ocl-icd-opencl-dev opencl-clhpp-headers
  libdraco-dev libmeshoptimizer-dev libassimp-dev libxxhash-dev libpng-dev libjpeg-dev libwebp-dev
  liblcms2-dev zlib1g-dev libzstd-dev libopenexr-dev libopencolorio-dev libopenvdb-dev libboost-dev
  libglfw3-dev libimgui-dev libstb-dev libgl-dev fonts-dejavu-core
)
test_packages=(libgtest-dev libgmock-dev pocl-opencl-icd python3-numpy python3-openimageio locales
  python3-openvdb xvfb xdotool x11-xserver-utils libgl1-mesa-dri libglx-mesa0 libegl1 libegl-mesa0
  libvulkan1 mesa-vulkan-drivers)
# For the dev preset, and those that build on it.
# shellcheck disable=SC2034 # The scripts that source this use it.
dev_packages=(clang lld)

offer_conda() {
  echo "run: './run conda' builds with conda-forge's packages instead, on any Linux and without root" >&2
}

list_needs() {
  cat >&2 <<END
run: Tandem needs a C++20 compiler, CMake 3.25, Ninja, pkg-config, and the development files of
     Embree 3.13 or 4, oneTBB, OpenImageIO, OpenEXR 3.1, OpenColorIO 2, OpenSubdiv 3.5, pugixml,
     CLI11, fmt, nlohmann-json, libmd, xxHash, Draco, meshoptimizer, Assimp, libpng, libjpeg,
     libwebp, Little CMS 2, zlib, Zstandard,
     OpenVDB with Boost's headers, and an OpenCL loader with its C++
     headers. The viewer needs GLFW, OpenGL and Dear ImGui.
     The tests also need GoogleTest, PoCL, Xvfb, xdotool, localedef, Mesa's EGL and Vulkan,
     and Python with numpy, OpenImageIO and OpenVDB.
     On Debian 12 these are:
     ${build_packages[*]} ${test_packages[*]}
END
  offer_conda
}

# Only on Debian. Elsewhere CMake finds what there is, and list_needs() says what there should be.
install_missing() {
  grep -qs '^ID=debian' /etc/os-release || return 0
  local package missing=() as_root=()
  for package; do
    if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
      missing+=("$package")
    fi
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "run: as root, run: apt-get install ${missing[*]}" >&2
      offer_conda
      exit 1
    fi
    as_root=(sudo)
  fi
  echo "run: installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
