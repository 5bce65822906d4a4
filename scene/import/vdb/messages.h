// What passes between the host and tandem-vdb, in shared memory.
#pragma once

#include "scene/model/volume.h"
#include "util/error.h"
#include "util/os/channel.h"

#include <cstring>
#include <utility>

namespace tandem::scene {

struct VdbRequest {
  std::string_view bytes;
  std::vector<std::string> names; // Of the grids to read.
  float clipping = 0;
  bool reads_all = false;
};

struct VdbContent {
  std::vector<std::string> names; // Of all its grids of numbers or vectors.
  std::vector<VoxelGrid> grids;   // Those that were asked for.
};

namespace vdb {

// Calls `visit` with each member, in one order for writing and for reading.
template <class Record, class Visit> void for_each_member(Record &record, Visit &visit) {
  if constexpr (requires { record.bytes; }) {
    visit(record.bytes, record.names, record.clipping, record.reads_all);
  } else if constexpr (requires { record.grids; }) {
    visit(record.names, record.grids);
  } else {
    visit(record.name, record.transform, record.width, record.block_origins, record.values,
          record.tiles, record.tile_values, record.background, record.active);
  }
}

template <class List>
concept FlatList = std::is_trivially_copyable_v<typename List::value_type>;

// With no `start`, it only counts.
struct Packer {
  std::byte *start = nullptr;
  std::size_t size = 0;

  void operator()(const auto &...values) { (put(values), ...); }

  void put_bytes(const void *bytes, std::size_t count) {
    if (start != nullptr && count > 0) {
      std::memcpy(start + size, bytes, count);
    }
    size += count;
  }

  template <class Value> void put(const Value &value) {
    if constexpr (requires { value.size(); }) {
      put(value.size());
      if constexpr (FlatList<Value>) {
        put_bytes(value.data(), value.size() * sizeof(value[0]));
      } else {
        std::ranges::for_each(value, [&](const auto &item) { put(item); });
      }
    } else if constexpr (std::is_trivially_copyable_v<Value>) {
      put_bytes(&value, sizeof(value));
    } else {
      for_each_member(value, *this);
    }
  }
};

struct Unpacker {
  std::span<const std::byte> rest;

  void operator()(auto &...values) { (get(values), ...); }

  void require_room(std::size_t count, std::size_t each) const {
    if (count > rest.size() / each) {
      throw util::Error("a message to or from tandem-vdb is cut short");
    }
  }

  const void *take(std::size_t count, std::size_t each) {
    require_room(count, each);
    return std::exchange(rest, rest.subspan(count * each)).data();
  }

  template <class Value> void get(Value &value) {
    if constexpr (requires { value.size(); }) {
      std::size_t count = 0;
      get(count);
      if constexpr (std::is_same_v<Value, std::string_view>) {
        value = {static_cast<const char *>(take(count, 1)), count};
      } else if constexpr (FlatList<Value>) {
        const auto *items = static_cast<const std::byte *>(take(count, sizeof(value[0])));
        value.resize(count);
        std::copy_n(items, count * sizeof(value[0]), reinterpret_cast<std::byte *>(value.data()));
      } else {
        require_room(count, sizeof(count));
        value.resize(count);
        std::ranges::for_each(value, [&](auto &item) { get(item); });
      }
    } else if constexpr (std::is_trivially_copyable_v<Value>) {
      std::memcpy(&value, take(1, sizeof(value)), sizeof(value));
    } else {
      for_each_member(value, *this);
    }
  }
};

template <class Record> util::SharedMemory packed(const Record &record) {
  Packer counter;
  counter(record);
  util::SharedMemory memory(counter.size);
  Packer{memory.bytes().data()}(record);
  return memory;
}

// A view in the result points into `memory`.
template <class Record> Record unpacked(const util::SharedMemory &memory) {
  Record record;
  Unpacker{memory.bytes()}(record);
  return record;
}

} // namespace vdb
} // namespace tandem::scene
