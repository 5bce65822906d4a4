# Precompiled headers, which the targets share. They hold only system headers, so no edit makes them
# stale. A target that uses one must be optimised, or not, as the header was.

# tandem_precompiled_header(NAME HEADER...) makes the target NAME.
function(tandem_precompiled_header name)
  set(source ${PROJECT_BINARY_DIR}/precompiled/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${name} PRIVATE fmt::fmt)
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex>
    <numeric> <optional> <ranges> <set> <span> <string> <thread> <unordered_map> <variant> <vector>
    <fmt/format.h> ${ARGN})
endfunction()

function(tandem_use_precompiled name)
  if(TANDEM_PRECOMPILE_HEADERS)
    foreach(target ${ARGN})
      target_precompile_headers(${target} REUSE_FROM ${name})
      target_link_libraries(${target} PRIVATE fmt::fmt)
    endforeach()
  endif()
endfunction()

if(TANDEM_PRECOMPILE_HEADERS)
  # Only some targets would have these, and a header is refused where they differ.
  add_compile_options(-fPIC -pthread)
  # The standard library turns these off by pragmas in its strings, where they are false. GCC does
  # not keep such pragmas in a precompiled header (its bug 64117).
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wno-stringop-overflow -Wno-stringop-overread -Wno-array-bounds)
  endif()
endif()
tandem_precompiled_header(tandem_standard_headers)
