# What the viewer shares.
add_library(tandem_flags STATIC
  arguments.cpp console.cpp frames.cpp model_files.cpp render_flags.cpp scene_flags.cpp
  shell_word.cpp views_flags.cpp)
target_include_directories(tandem_flags INTERFACE ..)
target_link_libraries(tandem_flags
  PUBLIC Tandem::tandem tandem_app_os fmt::fmt Threads::Threads
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
tandem_compile_by_folder(tandem_flags)

add_executable(tandem_cli
  commands.cpp denoising.cpp main.cpp merge_command.cpp outputs.cpp profile.cpp render_command.cpp
  shots.cpp slurm.cpp submit.cpp
  serve/connection.cpp serve/fields.cpp serve/pixels.cpp serve/requests.cpp serve/serve.cpp
  views/cameras.cpp views/coco.cpp views/lane.cpp views/model_list.cpp views/views.cpp)
set_target_properties(tandem_cli PROPERTIES OUTPUT_NAME tandem)
target_link_libraries(tandem_cli PRIVATE tandem_flags nlohmann_json::nlohmann_json)
tandem_compile_by_folder(tandem_cli)
tandem_install_program(tandem_cli)
