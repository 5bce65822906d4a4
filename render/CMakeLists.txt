tandem_layer_headers(render)

add_library(tandem STATIC
  api/cache.cpp
  api/devices.cpp
  api/frame_plan.cpp
  api/image.cpp
  api/json.cpp
  api/load_options.cpp
  api/origin.cpp
  api/picture.cpp
  api/scene.cpp
  api/scene_info.cpp
  api/session.cpp
  batch_check.cpp
  crew.cpp
  denoise/denoise.cpp
  device_choice.cpp
  doctor.cpp
  film/checkpoint.cpp
  film/coverage.cpp
  film/description.cpp
  film/film.cpp
  film/film_spec.cpp
  film/part.cpp
  frame.cpp
  journal.cpp
  ladder.cpp
  output/cryptomatte.cpp
  output/image_file.cpp
  output/layers.cpp
  output/pass_names.cpp
  output/view.cpp
  rounds.cpp
  self_test.cpp
  test_scene/materials.cpp
  test_scene/parts.cpp
  test_scene/test_scene.cpp
  work_queue.cpp)
add_library(Tandem::tandem ALIAS tandem)
target_include_directories(tandem PUBLIC include)
target_compile_features(tandem PUBLIC cxx_std_20)
target_compile_definitions(tandem PRIVATE TANDEM_VERSION="${PROJECT_VERSION}")
target_link_libraries(tandem
  PRIVATE tandem_render_headers tandem_scene tandem_device TBB::tbb nlohmann_json::nlohmann_json)
tandem_compile_by_folder(tandem)

add_executable(tandem-denoise denoise/main.cpp)
target_link_libraries(tandem-denoise PRIVATE tandem_render_headers tandem_util ${CMAKE_DL_LIBS})
tandem_host_of_foreign_code(tandem-denoise)
install(TARGETS tandem-denoise RUNTIME DESTINATION bin)
