tandem_layer_headers(render)

# All of it, with its insides open to the tests.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  api/*.cpp fallback/*.cpp film/*.cpp output/*.cpp schedule/*.cpp session/*.cpp standby/*.cpp
  views/*.cpp)
add_library(tandem_render STATIC ${sources}
  denoise/denoise.cpp denoise/denoiser.cpp denoise/output_check.cpp denoise/planes.cpp)
target_include_directories(tandem_render PUBLIC include)
target_compile_definitions(tandem_render PRIVATE TANDEM_VERSION="${PROJECT_VERSION}")
target_link_libraries(tandem_render
  PRIVATE tandem_render_headers tandem_scene tandem_device TBB::tbb nlohmann_json::nlohmann_json)
target_compile_definitions(tandem_render PUBLIC TANDEM_IS_BEING_BUILT)
tandem_compile_by_folder(tandem_render)

add_library(tandem SHARED
  c/handles.cpp c/picture.cpp c/scene.cpp c/session.cpp c/standby.cpp c/views.cpp)
add_library(Tandem::tandem ALIAS tandem)
target_include_directories(tandem
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_features(tandem INTERFACE cxx_std_20)
target_link_libraries(tandem PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,tandem_render> tandem_util_headers)
tandem_export_only_own_names(tandem)
set_target_properties(tandem PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib VISIBILITY_INLINES_HIDDEN ON)
if(WIN32)
  set_target_properties(tandem PROPERTIES PREFIX "")
endif()
tandem_compile_by_folder(tandem)
# It starts or opens these, so whoever links it needs them.
add_dependencies(tandem tandem-worker tandem-denoise tandem-imageio)
foreach(reader IN ITEMS tandem-assimp tandem-vdb)
  if(TARGET ${reader})
    add_dependencies(tandem ${reader})
  endif()
endforeach()

add_executable(tandem-denoise denoise/main.cpp denoise/oidn.cpp)
target_link_libraries(tandem-denoise PRIVATE tandem_render_headers tandem_util ${CMAKE_DL_LIBS})
tandem_host_of_foreign_code(tandem-denoise)
tandem_install_program(tandem-denoise)
