tandem_layer_headers(util)

# All that depends on the system is declared in os/, and has a folder there for each system.
file(GLOB system_sources CONFIGURE_DEPENDS os/${TANDEM_SYSTEM}/*.cpp)
if(WIN32)
  set(system_libraries winmm)
endif()
# The programs link this much too.
set(path_sources ${system_sources})
list(FILTER path_sources INCLUDE REGEX "/(paths|win32).cpp$")
list(REMOVE_ITEM system_sources ${path_sources})
add_library(tandem_paths STATIC ${path_sources})
target_link_libraries(tandem_paths PRIVATE tandem_util_headers)
tandem_compile_by_folder(tandem_paths)

add_library(tandem_util STATIC
  checksum.cpp choice.cpp color_config.cpp encoding.cpp escape.cpp file_finder.cpp file_stamp.cpp
  files.cpp log.cpp md5.cpp timeline.cpp ${system_sources}
  image/color_encoding.cpp image/exr.cpp image/image.cpp image/jpeg_decoder.cpp
  image/jpeg_encoder.cpp image/ktx2_decoder.cpp image/png_decoder.cpp image/png_encoder.cpp
  image/webp_decoder.cpp)
target_link_libraries(tandem_util
  PUBLIC tandem_util_headers tandem_paths fmt::fmt Threads::Threads
  PRIVATE PkgConfig::md PkgConfig::web_images PkgConfig::xxhash PkgConfig::OpenEXR
    PkgConfig::lcms PkgConfig::OpenColorIO PkgConfig::zlib PkgConfig::zstd ${system_libraries} ${CMAKE_DL_LIBS})
tandem_compile_by_folder(tandem_util)
# Each alone in its object, so that the worker and the denoiser link only the libraries they use.
set_source_files_properties(color_config.cpp checksum.cpp file_stamp.cpp files.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# OpenImageIO takes half a second to load, so it sits in a module that is opened on first use.
add_library(tandem-imageio MODULE image/oiio_codec.cpp)
set_target_properties(tandem-imageio PROPERTIES PREFIX "")
target_link_libraries(tandem-imageio PRIVATE tandem_util_headers PkgConfig::OpenImageIO fmt::fmt)
tandem_export_only_own_names(tandem-imageio)
if(WIN32)
  target_link_options(tandem-imageio PRIVATE LINKER:--export-all-symbols LINKER:--exclude-libs,ALL)
endif()
install(TARGETS tandem-imageio LIBRARY DESTINATION lib/tandem)
