// OpenVDB files. The library trusts what it reads, and is large, so it runs in a process of its
// own, tandem-vdb, whose sources are in helper/.
#pragma once

#include "scene/import/vdb/messages.h"
#include "scene/model/scene.h"
#include "util/log.h"

#include <filesystem>

namespace tandem::scene {

inline constexpr std::string_view vdb_signature = {" BDV\0\0\0\0", 8};

// The grids are valid. Throws util::InputError with the file and the cause.
VdbContent read_vdb_grids(const VdbRequest &request, const util::Place &file, util::Log &log);

// What messages call the OpenVDB file of a mesh's volume.
util::Place place_of_vdb(const Mesh &mesh, const Volume &volume);

// A scene that shows the file's density as a cloud, or the inside of its level set.
Scene read_vdb(const std::filesystem::path &path, util::Log &log);

} // namespace tandem::scene
