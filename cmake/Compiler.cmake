if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

string(TOLOWER ${CMAKE_SYSTEM_NAME} TANDEM_SYSTEM)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The build tree has the shape of an installation, so the worker and modules are found the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tandem)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# With its default settings ccache keeps nothing that uses a precompiled header, and only adds time.
find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT TANDEM_PRECOMPILE_HEADERS)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Fields left out of a designated initialiser are meant to keep their defaults.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
# Kernel code reads arrays of words as structs, as OpenCL allows.
add_compile_options(-fno-strict-aliasing -fno-math-errno)
if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _USE_MATH_DEFINES)
  # As on Linux. It is also the size of each thread's stack.
  add_link_options(LINKER:--stack,8388608)
  enable_language(RC)
endif()
if(TANDEM_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
if(TANDEM_SANITIZERS)
  add_compile_options(-fsanitize=${TANDEM_SANITIZERS} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${TANDEM_SANITIZERS})
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 sees an overlap in every "text" + std::string (its bug 105651).
  add_compile_options(-Wno-restrict)
endif()

# Reading the standard library's headers is most of the time that a small file takes, so the files of
# a folder are compiled as one. Their private names must therefore differ.
function(tandem_compile_by_folder target)
  if(NOT TANDEM_COMPILE_BY_FOLDER)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# tandem_hot_code(TARGET FOLDER_OR_FILE...): this runs for each texel or ray, so in a build without
# optimisation it takes TANDEM_HOT_FLAGS. The precompiled header then does not fit it.
function(tandem_hot_code target)
  if(NOT TANDEM_HOT_FLAGS)
    return()
  endif()
  foreach(path ${ARGN})
    cmake_path(GET path FILENAME group)
    if(path MATCHES "\\.cpp$")
      set(sources ${path})
      set_source_files_properties(${path} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    elseif(TANDEM_COMPILE_BY_FOLDER)
      set(sources ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx)
    else()
      file(GLOB sources ${path}/*.cpp)
    endif()
    set_source_files_properties(${sources} PROPERTIES
      COMPILE_OPTIONS "${TANDEM_HOT_FLAGS}" SKIP_PRECOMPILE_HEADERS ON)
  endforeach()
endfunction()

function(tandem_export_only_own_names target)
  if(NOT WIN32)
    target_link_options(${target} PRIVATE
      LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  endif()
endfunction()

# On Windows, its manifest gives a program its arguments in UTF-8, and long paths.
function(tandem_install_program target)
  install(TARGETS ${target} RUNTIME DESTINATION bin)
  if(WIN32)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/app/os/windows/program.rc)
  endif()
endfunction()

# A driver or a denoiser may bring a newer C++ library than the system's, as Intel's CPU runtime does,
# and cannot load if the older one is already in the process. So the programs that open them load
# none, nor libfmt, which would.
function(tandem_host_of_foreign_code target)
  if(NOT TANDEM_SANITIZERS)
    target_compile_definitions(${target} PRIVATE FMT_HEADER_ONLY)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc -Wl,--as-needed)
  endif()
endfunction()
