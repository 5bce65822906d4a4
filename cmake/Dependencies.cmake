find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(pugixml REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(OpenCL REQUIRED)
find_package(meshoptimizer REQUIRED)

find_package(embree 4 QUIET)
if(NOT embree_FOUND)
  find_package(embree 3.13 REQUIRED)
endif()

# Debian's CMake package for OpenImageIO names programs that its -dev package does not install.
find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenImageIO REQUIRED IMPORTED_TARGET OpenImageIO)
pkg_check_modules(OpenColorIO REQUIRED IMPORTED_TARGET OpenColorIO>=2.0)
pkg_check_modules(OpenEXR REQUIRED IMPORTED_TARGET OpenEXR>=3.1)
pkg_check_modules(web_images REQUIRED IMPORTED_TARGET libpng libjpeg libwebp)
pkg_check_modules(lcms REQUIRED IMPORTED_TARGET lcms2)
pkg_check_modules(md REQUIRED IMPORTED_TARGET libmd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
# Without it, Collada is refused.
pkg_check_modules(assimp IMPORTED_TARGET assimp>=5.2)

function(tandem_find_library target header library)
  find_path(${library}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  add_library(${target} UNKNOWN IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION ${${library}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${library}_INCLUDE_DIR})
endfunction()
# Debian's package for OpenSubdiv names static libraries that it lacks, and conda-forge's
# description of Draco has relative paths.
tandem_find_library(OpenSubdiv::osdCPU opensubdiv/far/topologyRefiner.h osdCPU)
tandem_find_library(Draco::draco draco/compression/decode.h draco)
# Without it, VDB files are refused.
find_path(openvdb_INCLUDE_DIR openvdb/openvdb.h)
if(openvdb_INCLUDE_DIR)
  tandem_find_library(OpenVDB::openvdb openvdb/openvdb.h openvdb)
endif()

if(TANDEM_BUILD_VIEWER)
  # Every desktop has libGL, but not libOpenGL.
  set(OpenGL_GL_PREFERENCE LEGACY)
  find_package(OpenGL)
  pkg_check_modules(glfw IMPORTED_TARGET glfw3>=3.3)
  # conda-forge describes Dear ImGui only with all its back ends, which the viewer does not use.
  pkg_check_modules(imgui IMPORTED_TARGET imgui)
  find_path(imgui_INCLUDE_DIR imgui.h)
  if(imgui_FOUND)
    add_library(ImGui::imgui ALIAS PkgConfig::imgui)
  elseif(imgui_INCLUDE_DIR)
    tandem_find_library(ImGui::imgui imgui.h imgui)
  endif()
  set(TANDEM_HAS_VIEWER ON)
  foreach(need IN ITEMS OpenGL::GL PkgConfig::glfw ImGui::imgui)
    if(NOT TARGET ${need})
      set(TANDEM_HAS_VIEWER OFF)
      string(REGEX REPLACE ".*:" "" need ${need})
      message(WARNING "The viewer is left out, since the development files of lib${need} were not "
        "found. -DTANDEM_BUILD_VIEWER=OFF leaves it out without this warning.")
    endif()
  endforeach()
endif()
