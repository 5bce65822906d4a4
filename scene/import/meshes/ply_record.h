// The data of a PLY file, one vertex, face or other record at a time.
#pragma once

#include "scene/import/meshes/ply_header.h"
#include "util/log.h"

#include <initializer_list>
#include <span>

namespace tandem::scene {

class PlyRecord {
public:
  PlyRecord(InputFile &file, PlyFormat format, const PlyElement &element, util::Log &log);

  // The position of the first of these properties that there is. Only lists asked for are kept.
  [[nodiscard]] std::optional<std::size_t>
  find_number(std::initializer_list<std::string_view> names) const;
  std::optional<std::size_t> find_list(std::initializer_list<std::string_view> names);

  // Reads the next one. False after the last.
  bool next();
  [[nodiscard]] double number(std::size_t property) const { return numbers_[property]; }
  [[nodiscard]] std::span<const double> list(std::size_t property) const {
    return lists_[property];
  }

  [[nodiscard]] const PlyElement &element() const { return element_; }
  // Says which record it is.
  [[noreturn]] void fail(const std::string &cause) const;

private:
  [[nodiscard]] std::optional<std::size_t> find(std::initializer_list<std::string_view> names,
                                                bool is_list) const;
  void start_line();
  double read_number(PlyType type);
  void read_list(std::size_t property);

  InputFile &file_;
  PlyFormat format_;
  const PlyElement &element_;
  util::Log &log_;
  std::uint64_t records_read_ = 0;
  std::string_view line_;
  std::vector<double> numbers_;
  std::vector<std::vector<double>> lists_;
  std::vector<bool> is_kept_;
};

} // namespace tandem::scene
