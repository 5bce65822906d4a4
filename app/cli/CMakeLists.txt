add_executable(tandem_cli
  arguments.cpp commands.cpp console.cpp frames.cpp main.cpp profile.cpp render_command.cpp
  render_flags.cpp scene_flags.cpp shots.cpp signals.cpp submit.cpp)
tandem_compile_by_folder(tandem_cli)
set_target_properties(tandem_cli PROPERTIES OUTPUT_NAME tandem)
target_link_libraries(tandem_cli PRIVATE Tandem::tandem CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(tandem_cli tandem-worker tandem-denoise tandem-imageio)
if(TARGET tandem-assimp)
  add_dependencies(tandem_cli tandem-assimp)
endif()
install(TARGETS tandem_cli RUNTIME DESTINATION bin)
