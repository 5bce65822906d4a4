// A value as a sequence of heads, names and bytes, in the order of a depth-first walk. The model is
// read from a Source and written to a Sink, whether the other end is a file or an edit.
#pragma once

#include "util/error.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace tandem::scene::archive {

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

inline constexpr std::size_t head_bytes = sizeof(Kind) + sizeof(std::uint64_t);

class Sink {
public:
  virtual ~Sink() = default;

  virtual void write_head(Head head) = 0;
  virtual void write_name(std::string_view name) = 0;
  // Outside a table, one call follows each head of numbers or text, and has all of them.
  virtual void write_bytes(const void *bytes, std::size_t size) = 0;
};

// Turns heads and names into bytes too, as a file has them.
class ByteSink : public Sink {
public:
  void write_head(Head head) final;
  void write_name(std::string_view name) final;
};

// Whatever is wrong throws an InputError that names the value being read.
class Source {
public:
  virtual ~Source() = default;

  // The source has as much as the count says, unless it is a table's.
  virtual Head read_head() = 0;
  virtual std::string read_name() = 0;
  virtual void read_bytes(void *bytes, std::size_t size) = 0;
  double read_number(Kind kind);
  void skip(Head head, int depth = 0);
  // Only bytes can go on after their one value.
  virtual void require_end() const {}

  // Call it before allocating what is much larger in memory than in a file.
  void claim_memory(std::uint64_t count, std::size_t bytes_each);

  // "scene.tandem: meshes[3].positions"
  [[nodiscard]] const util::Place &place() const { return place_; }
  [[noreturn]] void fail(const std::string &cause) const;

  // While it lives, place() is that of a field or an item.
  class Step {
  public:
    Step(Source &source, std::string_view name);
    Step(Source &source, std::size_t index);
    Step(const Step &) = delete;
    Step &operator=(const Step &) = delete;
    ~Step() { trail_.resize(length_); }

  private:
    std::string &trail_;
    std::size_t length_;
  };

protected:
  explicit Source(util::Place place);

  // Lets the reader claim memory in proportion to the size that the value has as a file.
  void allow_memory_for(std::uint64_t bytes);
  virtual void skip_bytes(std::size_t size) = 0;

  template <class Number> Number read_raw() {
    Number number{};
    read_bytes(&number, sizeof(number));
    return number;
  }

private:
  util::Place place_;
  std::size_t name_length_;
  std::uint64_t memory_left_;
};

// A name from a file, made fit for a message.
std::string printable(std::string_view text);

} // namespace tandem::scene::archive
