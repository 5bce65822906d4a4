// The bytes of an archive: its two ends, and the values between them.
#pragma once

#include "util/error.h"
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

// The numbers have the letters of Python's `struct`.
enum class Kind : char {
  Byte = 'B',
  Short = 'H',
  Unsigned = 'I',
  Integer = 'i',
  Long = 'q',
  Float = 'f',
  Double = 'd',
  Text = 's',
  List = 'L',
  Record = 'R',
  Table = 'T',
};

// Zero for a kind that is not a number.
std::size_t number_bytes(Kind kind);

// What every value starts with.
struct Head {
  Kind kind = Kind::Record;
  std::uint64_t count = 0;
};

class Output {
public:
  explicit Output(const std::filesystem::path &path);
  // Values alone, in memory, for take().
  Output() = default;
  std::string take() { return std::move(buffer_); }

  void write_head(Head head);
  void write_name(std::string_view name);
  void write_bytes(const void *bytes, std::size_t size);
  void finish();

private:
  void pass_on(std::string_view bytes);
  void flush();

  std::unique_ptr<util::OutputFile> file_;
  std::string buffer_;
  std::uint64_t size_ = 0;
  std::uint32_t checksum_ = 0;
};

// Whatever is wrong throws an InputError that names the value being read.
class Input {
public:
  // Checks the version, the size and the checksum.
  explicit Input(const std::filesystem::path &path);
  // Values alone, which must outlive it.
  Input(std::string_view values, util::Place place);

  // The file has room for the count, unless it is a table's.
  Head read_head();
  std::string read_name();
  void read_bytes(void *bytes, std::size_t size);
  double read_number(Kind kind);
  void skip(Head head, int depth = 0);
  void require_end() const;

  // Call it before allocating what is much larger in memory than in the file.
  void claim_memory(std::uint64_t count, std::size_t bytes_each);

  // "scene.tandem: meshes[3].positions"
  [[nodiscard]] const util::Place &place() const { return place_; }
  [[noreturn]] void fail(const std::string &cause) const;

  // While it lives, place() is that of a field or an item.
  class Step {
  public:
    Step(Input &input, std::string_view name);
    Step(Input &input, std::size_t index);
    Step(const Step &) = delete;
    Step &operator=(const Step &) = delete;
    ~Step() { trail_.resize(length_); }

  private:
    std::string &trail_;
    std::size_t length_;
  };

private:
  template <class Number> Number read_raw();
  void read_from_file(std::size_t offset, void *bytes, std::size_t size) const;
  void check_start();
  void check_end();
  void require_room(std::uint64_t count, std::size_t bytes_each) const;

  std::unique_ptr<util::InputFile> file_;
  std::string_view memory_;
  util::Place place_;
  std::size_t name_length_;
  std::size_t offset_ = 0;
  std::size_t end_ = 0; // Of the values.
  std::vector<char> buffer_;
  std::size_t buffer_offset_ = 0;
  std::uint64_t memory_left_;
};

// A name from a file, made fit for a message.
std::string printable(std::string_view text);

} // namespace tandem::scene::archive
