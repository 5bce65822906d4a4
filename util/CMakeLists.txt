tandem_layer_headers(util)

add_library(tandem_util STATIC
  choice.cpp encoding.cpp file_finder.cpp files.cpp log.cpp md5.cpp os_linux.cpp image/image.cpp
  image/jpeg_decoder.cpp image/png_decoder.cpp image/webp_decoder.cpp)
target_link_libraries(tandem_util
  PUBLIC tandem_util_headers fmt::fmt Threads::Threads
  PRIVATE PkgConfig::md PkgConfig::web_images ${CMAKE_DL_LIBS})
tandem_compile_by_folder(tandem_util)

# OpenImageIO takes half a second to load, so it sits in a module that is opened on first use.
add_library(tandem-imageio MODULE image/oiio_codec.cpp)
set_target_properties(tandem-imageio PROPERTIES PREFIX "")
target_link_libraries(tandem-imageio PRIVATE tandem_util_headers PkgConfig::OpenImageIO fmt::fmt)
install(TARGETS tandem-imageio LIBRARY DESTINATION lib/tandem)
