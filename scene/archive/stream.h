// The bytes of an archive: its two ends, and the values between them.
#pragma once

#include "scene/archive/values.h"
#include "util/files.h"

#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace tandem::scene::archive {

static_assert(std::endian::native == std::endian::little, "arrays are copied as they lie");

// It rises only with a change that an older reader would misread. New fields are not such a change.
inline constexpr std::uint32_t format_version = 1;

class Output final : public ByteSink {
public:
  explicit Output(const std::filesystem::path &path);
  // Values alone, in memory, for take().
  Output() = default;
  std::string take() { return std::move(buffer_); }

  void write_bytes(const void *bytes, std::size_t size) override;
  void finish();

private:
  void pass_on(std::string_view bytes);
  void flush();

  std::unique_ptr<util::OutputFile> file_;
  std::string buffer_;
  std::uint64_t size_ = 0;
  std::uint32_t checksum_ = 0;
};

class Input final : public Source {
public:
  // Checks the version, the size and the checksum.
  explicit Input(const std::filesystem::path &path);
  // Values alone, which must outlive it.
  Input(std::string_view values, util::Place place);

  Head read_head() override;
  std::string read_name() override;
  void read_bytes(void *bytes, std::size_t size) override;
  void require_end() const override;

private:
  void skip_bytes(std::size_t size) override { offset_ += size; }
  void read_from_file(std::size_t offset, void *bytes, std::size_t size) const;
  void check_start();
  void check_end();
  void require_room(std::uint64_t count, std::size_t bytes_each) const;

  std::unique_ptr<util::InputFile> file_;
  std::string_view memory_;
  std::size_t offset_ = 0;
  std::size_t end_ = 0; // Of the values.
  std::vector<char> buffer_;
  std::size_t buffer_offset_ = 0;
};

} // namespace tandem::scene::archive
