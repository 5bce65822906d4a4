# The only program that links OpenVDB.
add_executable(tandem-vdb main.cpp)
target_link_libraries(tandem-vdb PRIVATE
  tandem_scene_headers tandem_kernel_headers tandem_util OpenVDB::openvdb TBB::tbb PkgConfig::OpenEXR)
# The program and the library must share the static members of its templates.
set_target_properties(tandem-vdb PROPERTIES CXX_VISIBILITY_PRESET default)
tandem_install_program(tandem-vdb)
