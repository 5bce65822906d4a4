# The package is plain Python over the C API. In a wheel, the rest of the installation is inside it.
if(SKBUILD)
  set(destination ${SKBUILD_PLATLIB_DIR})
  find_package(Python REQUIRED COMPONENTS Interpreter)
  execute_process(COMMAND ${Python_EXECUTABLE} -c "from mypy.stubgen import main; main()"
    --parse-only --include-docstrings --quiet --output ${CMAKE_CURRENT_BINARY_DIR}/stubs tandem
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
  install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/stubs/tandem DESTINATION ${destination})
else()
  set(destination lib/python3/dist-packages)
endif()
install(DIRECTORY tandem DESTINATION ${destination} PATTERN __pycache__ EXCLUDE)
