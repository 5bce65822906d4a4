// A public Value as the source or the sink of the model's reader and writer (scene/archive/).
#pragma once

#include "scene/archive/values.h"
#include "util/checksum.h"

#include <tandem/value.h>

namespace tandem {

// Visits a value depth first. It points into the value, which must outlive it.
class ValueWalk {
public:
  explicit ValueWalk(const Value &value) : pending_{{nullptr, &value}} {}
  ValueWalk(const ValueWalk &) = delete;
  ValueWalk &operator=(const ValueWalk &) = delete;

  [[nodiscard]] bool is_done() const { return pending_.empty(); }
  // Null unless the next value is a field of a record.
  [[nodiscard]] const std::string *next_name() const { return pending_.back().name; }
  // Throws UsageError for null.
  scene::archive::Head next();

  std::string_view bytes; // The numbers or text of the latest value.

private:
  struct Entry {
    const std::string *name;
    const Value *value;
  };

  template <class Number>
  scene::archive::Head enter_numbers(const Number *first, std::size_t count);
  scene::archive::Head enter(std::monostate);
  scene::archive::Head enter(const bool &flag);
  scene::archive::Head enter(const double &number);
  scene::archive::Head enter(const std::string &text);
  template <class Number> scene::archive::Head enter(const std::vector<Number> &numbers);
  scene::archive::Head enter(const List &items);
  scene::archive::Head enter(const Record &fields);

  std::vector<Entry> pending_; // The next is last.
  std::int32_t whole_number_ = 0;
};

// Arrays are copied once, from the value into the model.
class ValueSource final : public scene::archive::Source {
public:
  // Messages start with `name`. Throws UsageError if the value has a null anywhere.
  ValueSource(const Value &value, std::string name);

  scene::archive::Head read_head() override { return walk_.next(); }
  std::string read_name() override { return *walk_.next_name(); }
  void read_bytes(void *bytes, std::size_t size) override;

private:
  void skip_bytes(std::size_t size) override { walk_.bytes.remove_prefix(size); }

  ValueWalk walk_;
};

// Builds one value. It takes no tables.
class ValueSink final : public scene::archive::Sink {
public:
  Value take() { return std::move(result_); }

  void write_head(scene::archive::Head head) override;
  void write_name(std::string_view name) override { open_.back().name = name; }
  void write_bytes(const void *bytes, std::size_t size) override;

private:
  struct Open {
    scene::archive::Head head;
    List items;
    Record fields;
    std::string name; // Of the field that comes next.
  };

  void close(Value value);

  std::vector<Open> open_; // The innermost is last.
  Value result_;
};

// Adds the bytes that the value would have in a file. Checkpoints and parts hold such digests of
// edits, so the kind that each value gets must not change.
void add_to_checksum(const Value &value, util::Checksum &checksum);

} // namespace tandem
