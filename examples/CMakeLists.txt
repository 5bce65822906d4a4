cmake_minimum_required(VERSION 3.16)
project(TandemExamples C CXX)

if(NOT TARGET Tandem::tandem)
  find_package(Tandem REQUIRED)
endif()

foreach(source pyramid.cpp live.cpp render.c)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE Tandem::tandem)
endforeach()
