// tandem-vdb: reads grids from the bytes of an OpenVDB file, and hands them to the host.
#include "scene/import/helper_side.h"
#include "scene/import/vdb/messages.h"

#include <boost/iostreams/device/array.hpp>
#include <boost/iostreams/stream.hpp>
#include <fmt/format.h>
#include <openvdb/io/GridDescriptor.h>
#include <openvdb/openvdb.h>

#include <iostream>

namespace tandem::scene::vdb {
namespace {

using openvdb::GridBase;
using openvdb::io::GridDescriptor;
using GridTypes = openvdb::TypeList<openvdb::FloatGrid, openvdb::DoubleGrid, openvdb::Int32Grid,
                                    openvdb::Int64Grid, openvdb::BoolGrid, openvdb::Vec3SGrid,
                                    openvdb::Vec3DGrid, openvdb::Vec3IGrid>;

// OpenVDB's own readers either need a file, or decode every grid.
class MemoryArchive : private openvdb::io::Archive {
public:
  struct Entry {
    GridDescriptor descriptor;
    GridBase::Ptr grid;
    bool is_read = false;
  };

  explicit MemoryArchive(std::string_view bytes) : stream_(bytes.data(), bytes.size()) {
    stream_.exceptions(std::ios::failbit | std::ios::badbit);
    readHeader(stream_);
    openvdb::io::setStreamMetadataPtr(stream_, metadata_, false);
    setFormatVersion(stream_);
    setLibraryVersion(stream_);
    setDataCompression(stream_);
    openvdb::MetaMap().readMeta(stream_);
    for (int left = readGridCount(stream_); left > 0; left--) {
      Entry &entry = entries.emplace_back();
      entry.grid = entry.descriptor.read(stream_);
      if (inputHasGridOffsets()) {
        entry.descriptor.seekToEnd(stream_);
      } else {
        readGrid(entry.grid, entry.descriptor, stream_);
        entry.is_read = true;
      }
    }
  }

  // An instance shares the voxels of another grid.
  const GridBase &load(Entry &entry) {
    decode(entry);
    for (Entry &parent : entries) {
      if (entry.descriptor.isInstance() &&
          parent.descriptor.uniqueName() == entry.descriptor.instanceParentName()) {
        decode(parent);
        entry.grid->setTree(parent.grid->baseTreePtr());
      }
    }
    return *entry.grid;
  }

  std::vector<Entry> entries;

private:
  void decode(Entry &entry) {
    if (!std::exchange(entry.is_read, true)) {
      entry.descriptor.seekToGrid(stream_);
      readGrid(entry.grid, entry.descriptor, stream_);
    }
  }

  openvdb::io::StreamMetadata::Ptr metadata_ = std::make_shared<openvdb::io::StreamMetadata>();
  boost::iostreams::stream<boost::iostreams::array_source> stream_;
};

VoxelIndex index_of(const openvdb::Coord &place) {
  return {place.x(), place.y(), place.z()};
}

VoxelBox box_of(const openvdb::CoordBBox &box) {
  return {index_of(box.min()), index_of(box.max())};
}

// Inactive voxels keep their values, as in Cycles: the inside of a level set is of those.
class GridCopier {
public:
  explicit GridCopier(float clipping) : clipping_(clipping) {}

  template <class Grid> void operator()(const Grid &source) {
    grid.width = openvdb::VecTraits<typename Grid::ValueType>::Size;
    append(source.background(), grid.background);
    copy_tiles(source.tree());
    constexpr openvdb::Index voxels = Grid::TreeType::LeafNodeType::SIZE;
    grid.values.reserve(std::size_t{source.tree().leafCount()} * voxels * grid.width);
    for (auto leaf = source.tree().cbeginLeaf(); leaf; ++leaf) {
      grid.block_origins.push_back(index_of(leaf->origin()));
      const bool may_widen = !active_.isInside(leaf->getNodeBoundingBox());
      for (openvdb::Index i = 0; i < voxels; i++) {
        if (append(leaf->getValue(i), grid.values) && may_widen && leaf->isValueOn(i)) {
          active_.expand(leaf->offsetToGlobalCoord(i));
        }
      }
    }
    grid.active = active_.empty() ? no_voxels : box_of(active_);
  }

  VoxelGrid grid;
  bool is_finite = true;

private:
  template <class Tree> void copy_tiles(const Tree &tree) {
    auto tile = tree.cbeginValueAll();
    for (tile.setMaxDepth(tile.getLeafDepth() - 1); tile; ++tile) {
      if (tile.isValueOn() || *tile != tree.background()) {
        grid.tiles.push_back(box_of(tile.getBoundingBox()));
        if (append(*tile, grid.tile_values) && tile.isValueOn()) {
          active_.expand(tile.getBoundingBox());
        }
      }
    }
  }

  // Returns whether it is beyond the clipping.
  template <class Value> bool append(const Value &value, std::vector<float> &numbers) {
    if constexpr (openvdb::VecTraits<Value>::IsVec) {
      const std::array beyond = {append(value[0], numbers), append(value[1], numbers),
                                 append(value[2], numbers)};
      return beyond[0] || beyond[1] || beyond[2];
    } else {
      const bool fits = std::abs(static_cast<double>(value)) <= std::numeric_limits<float>::max();
      is_finite = is_finite && fits;
      numbers.push_back(fits ? static_cast<float>(value) : 0);
      return clipping_ == 0 || std::abs(numbers.back()) > clipping_;
    }
  }

  float clipping_;
  openvdb::CoordBBox active_;
};

VoxelGrid copy_of(const GridBase &source, const std::string &name, float clipping,
                  const util::Place &file, util::Log &log) {
  const auto warn = [&](const char *what) {
    log.warn(file.describe(fmt::format("grid '{}' {}", name, what)));
  };
  GridCopier copier(clipping);
  source.apply<GridTypes>(std::ref(copier));
  if (!copier.is_finite) {
    warn("has values that are NaN or infinite; they are zero instead");
  }
  if (!source.transform().isLinear()) {
    warn("is a frustum, but is shown as a box, as in Cycles");
  }
  // OpenVDB's vectors are rows.
  const openvdb::Mat4d matrix = source.transform().baseMap()->getAffineMap()->getMat4();
  for (int i = 0; i < 12; i++) {
    copier.grid.transform.rows[i / 4][i % 4] = matrix(i % 4, i / 4);
  }
  copier.grid.name = name;
  return std::move(copier.grid);
}

VdbContent content_of(const VdbRequest &request, const util::Place &file, util::Log &log) {
  MemoryArchive archive(request.bytes);
  VdbContent content;
  for (MemoryArchive::Entry &entry : archive.entries) {
    const std::string &name = entry.descriptor.gridName();
    const bool is_wanted = std::ranges::count(request.names, name) > 0;
    if (!entry.grid->apply<GridTypes>([](const auto &) {})) {
      if (is_wanted) {
        log.warn(file.describe(fmt::format("grid '{}' is left out, since it holds {}", name,
                                           entry.grid->valueType())));
      }
    } else if (std::ranges::count(content.names, name) == 0) {
      content.names.push_back(name);
      if (is_wanted || request.reads_all) {
        content.grids.push_back(copy_of(archive.load(entry), name, request.clipping, file, log));
      }
    } else if (is_wanted) {
      log.warn_once(file, fmt::format("several grids are called '{}'; the first is used", name));
    }
  }
  return content;
}

util::SharedMemory read_grids(util::Channel &host, const util::Place &file, util::Log &log) {
  const util::SharedMemory input = helper::receive_input(host);
  openvdb::initialize();
  try {
    const VdbContent content = content_of(unpacked<VdbRequest>(input), file, log);
    tell(host, helper::Message::Parsed);
    return packed(content);
  } catch (const std::ios::failure &) {
    throw util::InputError(file, "the file is cut short or damaged");
  } catch (const std::bad_alloc &) {
    throw util::InputError(file, "the file is damaged, or too large for the memory");
  } catch (const openvdb::Exception &error) {
    throw util::InputError(file, fmt::format("OpenVDB cannot read it: {}", error.what()));
  }
}

} // namespace
} // namespace tandem::scene::vdb

int main() try {
  tandem::scene::helper::serve(tandem::scene::vdb::read_grids);
  return 0;
} catch (const std::exception &error) {
  std::cerr << "tandem-vdb: " << error.what() << '\n';
  return 1;
}
