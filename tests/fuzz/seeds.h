// Small inputs that between them use most of each format.
#pragma once

#include <string>
#include <vector>

namespace tandem::test {

std::vector<std::string> archive_seeds(); // Without the start and the end of the file.
std::vector<std::string> xml_seeds();
std::vector<std::string> gltf_seeds();
std::vector<std::string> meshopt_seeds(); // Each starts with a byte for the stride and the count.
std::vector<std::string> obj_seeds();
std::vector<std::string> ply_seeds();
std::vector<std::string> stl_seeds();
std::vector<std::string> fbx_seeds();
std::vector<std::string> ies_seeds();

} // namespace tandem::test
