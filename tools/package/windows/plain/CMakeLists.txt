# Builds a library that has no usable CMake files of its own. The lists are patterns below SOURCE.
cmake_minimum_required(VERSION 3.25)
project(Plain C CXX)

foreach(list FILES HEADERS INCLUDES TREES)
  list(TRANSFORM ${list} PREPEND ${SOURCE}/)
  if(${list})
    file(GLOB ${list} ${${list}})
  endif()
endforeach()
install(FILES ${HEADERS} DESTINATION include/${HEADER_FOLDER})
install(DIRECTORY ${TREES} DESTINATION include MESSAGE_NEVER)

if(FILES)
  add_library(${NAME} STATIC ${FILES})
  # What Autoconf would have written.
  file(TOUCH ${PROJECT_BINARY_DIR}/config.h)
  target_include_directories(${NAME} PRIVATE
    ${INCLUDES} ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_PREFIX}/include)
  target_compile_definitions(${NAME} PRIVATE ${DEFINITIONS})
  install(TARGETS ${NAME})
endif()
if(PC)
  file(WRITE ${PROJECT_BINARY_DIR}/${PC}.pc "Name: ${PC}\nDescription:\nVersion: 0\n"
    "Cflags: -I${CMAKE_INSTALL_PREFIX}/include\nLibs: -L${CMAKE_INSTALL_PREFIX}/lib -l${NAME}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${PC}.pc DESTINATION lib/pkgconfig)
endif()
