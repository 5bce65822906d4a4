# Precompiled headers, which the targets share. They hold only system headers, so no edit makes them
# stale. A target that uses one must be optimised, or not, as the header was.
#
# They are for clang. GCC does not keep the pragmas with which the standard library silences false
# warnings (its bug 64117).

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
endif()
tandem_precompiled_header(tandem_standard_headers)
