add_executable(tandem-view
  developer.cpp dialogs.cpp document.cpp file_chooser.cpp gizmo.cpp gui_drawing.cpp gui_input.cpp
  history.cpp main.cpp navigation.cpp overlay.cpp panels.cpp placement.cpp properties.cpp
  staging.cpp staging_panels.cpp viewer.cpp widgets.cpp window.cpp)
target_link_libraries(tandem-view PRIVATE tandem_flags PkgConfig::glfw ImGui::imgui OpenGL::GL)
if(WIN32)
  # Its gl.h ends at OpenGL 1.1.
  target_compile_definitions(tandem-view PRIVATE GLFW_INCLUDE_GLEXT)
endif()
tandem_compile_by_folder(tandem-view)
add_dependencies(tandem_cli tandem-view)
tandem_install_program(tandem-view)
