set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

tandem_layer_headers(kernel)
file(GLOB_RECURSE kernel_headers CONFIGURE_DEPENDS *.h)

add_library(tandem_specialise OBJECT host/short_names.cpp host/specialise.cpp)
target_link_libraries(tandem_specialise PUBLIC tandem_kernel_headers)
target_compile_options(tandem_specialise PRIVATE ${TANDEM_HOT_FLAGS})

# The build runs these two, so they are for the machine that builds.
if(CMAKE_CROSSCOMPILING)
  find_program(TANDEM_HOST_COMPILER c++ REQUIRED)
  function(tandem_host_tool name)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/host-${name})
    list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
    add_custom_command(OUTPUT ${file}
      COMMAND ${TANDEM_HOST_COMPILER} -std=c++20 -O2 -fno-strict-aliasing -I${PROJECT_SOURCE_DIR} ${ARGN} -o ${file}
      DEPENDS ${ARGN} ${kernel_headers} VERBATIM)
    add_custom_target(build-${name} DEPENDS ${file})
    add_executable(${name} IMPORTED)
    add_dependencies(${name} build-${name})
    set_target_properties(${name} PROPERTIES IMPORTED_LOCATION ${file})
  endfunction()
  tandem_host_tool(tandem-flatten tools/flatten.cpp host/short_names.cpp host/specialise.cpp)
  tandem_host_tool(tandem-make-ggx-tables tools/make_ggx_tables.cpp)
else()
  add_executable(tandem-flatten tools/flatten.cpp)
  target_link_libraries(tandem-flatten PRIVATE tandem_specialise)
  add_executable(tandem-make-ggx-tables tools/make_ggx_tables.cpp)
  target_link_libraries(tandem-make-ggx-tables PRIVATE tandem_kernel_headers)
  target_compile_options(tandem-make-ggx-tables PRIVATE -O2 -fno-sanitize=all)
  set_target_properties(tandem-flatten tandem-make-ggx-tables
    PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()

add_custom_command(OUTPUT ${generated}/ggx_tables.inc
  COMMAND tandem-make-ggx-tables ${generated}/ggx_tables.inc
  DEPENDS tandem-make-ggx-tables VERBATIM)

set(program_table "")
foreach(program probe mega split_queue split_trace split_shade split_rich split_rare
    split_subsurface split_transparent split_volume)
  add_custom_command(OUTPUT ${generated}/${program}.inc
    COMMAND tandem-flatten ${PROJECT_SOURCE_DIR} kernel/opencl/${program}.cl ${generated}/${program}
    DEPENDS tandem-flatten opencl/${program}.cl ${kernel_headers} VERBATIM)
  list(APPEND program_texts ${generated}/${program}.inc)
  string(APPEND program_table "Program{\"${program}\",\n#include \"${program}.inc\"\n},\n")
endforeach()
file(CONFIGURE OUTPUT ${generated}/programs.inc CONTENT "${program_table}")

add_library(tandem_kernel STATIC host/embedded.cpp ${generated}/ggx_tables.inc ${program_texts})
target_include_directories(tandem_kernel PRIVATE ${generated})
target_link_libraries(tandem_kernel PUBLIC tandem_kernel_headers PRIVATE tandem_specialise)
