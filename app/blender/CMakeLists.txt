# One archive serves both as an extension and as a classic add-on.
file(GLOB_RECURSE addon_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  tandem_blender/*.py tandem_blender/*.toml)
set(addon_zip ${PROJECT_BINARY_DIR}/tandem_blender.zip)
add_custom_command(OUTPUT ${addon_zip}
  COMMAND ${CMAKE_COMMAND} -E tar cf ${addon_zip} --format=zip -- ${addon_files}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${addon_files}
  COMMENT "Packing the Blender add-on"
  VERBATIM)
add_custom_target(tandem_blender ALL DEPENDS ${addon_zip})
add_dependencies(tandem_cli tandem_blender)
install(FILES ${addon_zip} DESTINATION share/tandem)
