// Makes .tandem files as docs/tandem-format.md tells, owing nothing to the product's writer.
#pragma once

#include <zlib.h>

#include <cstdint>
#include <string>
#include <vector>

namespace tandem::test::stored {

inline constexpr std::size_t bytes_at_start = 12;
inline constexpr std::size_t bytes_at_end = 12;

template <class Number> std::string raw(Number number) {
  return {reinterpret_cast<const char *>(&number), sizeof(number)};
}

inline std::string head(char kind, std::uint64_t count) {
  return kind + raw(count);
}

inline std::string text(const std::string &bytes) {
  return head('s', bytes.size()) + bytes;
}

template <class Number> std::string numbers(char kind, const std::vector<Number> &values) {
  std::string bytes = head(kind, values.size());
  for (const Number value : values) {
    bytes += raw(value);
  }
  return bytes;
}

inline std::string longs(const std::vector<std::int64_t> &values) {
  return numbers('q', values);
}

inline std::string doubles(const std::vector<double> &values) {
  return numbers('d', values);
}

inline std::string list(const std::vector<std::string> &items) {
  std::string bytes = head('L', items.size());
  for (const std::string &item : items) {
    bytes += item;
  }
  return bytes;
}

struct Field {
  std::string name;
  std::string value;
};

inline std::string record(const std::vector<Field> &fields) {
  std::string bytes = head('R', fields.size());
  for (const auto &[name, value] : fields) {
    bytes.append(raw(static_cast<std::uint32_t>(name.size()))).append(name).append(value);
  }
  return bytes;
}

inline std::string field(const std::string &name, const std::string &value) {
  return record({Field{name, value}});
}

inline std::string whole_file(std::string_view scene, std::uint32_t version = 1) {
  std::string bytes = "\x89TANDEM\n" + raw(version) + std::string(scene);
  bytes += raw<std::uint64_t>(bytes.size() + bytes_at_end);
  const uLong checksum = ::crc32_z(0, reinterpret_cast<const Bytef *>(bytes.data()), bytes.size());
  return bytes + raw(static_cast<std::uint32_t>(checksum));
}

} // namespace tandem::test::stored
