# The only program that links Assimp.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tandem-assimp ${sources})
target_link_libraries(tandem-assimp PRIVATE
  tandem_scene PkgConfig::assimp pugixml::pugixml PkgConfig::xxhash)
tandem_compile_by_folder(tandem-assimp)
tandem_install_program(tandem-assimp)
