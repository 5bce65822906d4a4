// A triangle as binary FBX.
#pragma once

#include <zlib.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace tandem::test {

class BinaryFbx {
public:
  explicit BinaryFbx(std::uint32_t version) : is_wide_(version >= 7500) {
    bytes_ = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + raw(version);
    record("Objects", {}, [&] {
      record("Geometry", {id(1), text(std::string("g\0\1Geometry", 11)), text("Mesh")}, [&] {
        record("Vertices", {array<double>('d', {0, 0, 0, 2, 0, 0, 0, 1, 0}, true)});
        record("PolygonVertexIndex", {array<std::int32_t>('i', {0, 1, -3}, false)});
      });
      record("Model", {id(2), text(std::string("a::b\0\1Model", 11)), text("Mesh")});
    });
    record("Connections", {}, [&] {
      record("C", {text("OO"), id(1), id(2)});
      record("C", {text("OO"), id(2), id(0)});
    });
    close_list();
  }

  [[nodiscard]] const std::string &bytes() const { return bytes_; }

private:
  template <class Number> static std::string raw(Number number) {
    return {reinterpret_cast<const char *>(&number), sizeof(number)};
  }
  static std::string with_length(const std::string &data) {
    return raw(static_cast<std::uint32_t>(data.size())) + data;
  }
  static std::string id(std::int64_t number) { return 'L' + raw(number); }
  static std::string text(const std::string &letters) { return 'S' + with_length(letters); }

  template <class Number>
  static std::string array(char type, const std::vector<Number> &numbers, bool is_compressed) {
    std::string data(reinterpret_cast<const char *>(numbers.data()),
                     numbers.size() * sizeof(Number));
    if (is_compressed) {
      uLongf size = ::compressBound(data.size());
      std::string packed(size, '\0');
      ::compress(reinterpret_cast<Bytef *>(packed.data()), &size,
                 reinterpret_cast<const Bytef *>(data.data()), data.size());
      data = packed.substr(0, size);
    }
    return type + raw(static_cast<std::uint32_t>(numbers.size())) + raw(is_compressed ? 1U : 0U) +
           with_length(data);
  }

  [[nodiscard]] std::string size(std::uint64_t number) const {
    return raw(number).substr(0, is_wide_ ? 8 : 4);
  }
  void close_list() { bytes_ += size(0) + size(0) + size(0) + '\0'; }

  void record(const std::string &name, const std::vector<std::string> &values,
              const std::function<void()> &add_children = {}) {
    std::string joined;
    for (const std::string &value : values) {
      joined += value;
    }
    const std::size_t start = bytes_.size();
    bytes_ += size(0) + size(values.size()) + size(joined.size()) + static_cast<char>(name.size()) +
              name + joined;
    if (add_children) {
      add_children();
      close_list();
    }
    bytes_.replace(start, size(0).size(), size(bytes_.size()));
  }

  bool is_wide_;
  std::string bytes_;
};

} // namespace tandem::test
