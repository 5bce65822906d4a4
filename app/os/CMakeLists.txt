# What the programs need of the system and the library must not do: signals, the terminal, sockets
# and other programs. As in util/os, each system has a folder.
file(GLOB sources CONFIGURE_DEPENDS ${TANDEM_SYSTEM}/*.cpp)
add_library(tandem_app_os STATIC ${sources})
target_link_libraries(tandem_app_os PRIVATE
  Tandem::tandem tandem_paths $<$<PLATFORM_ID:Windows>:ntdll>)
tandem_compile_by_folder(tandem_app_os)
