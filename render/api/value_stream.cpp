#include "render/api/value_stream.h"

#include "scene/archive/layout.h"

#include <tandem/error.h>

#include <cmath>
#include <cstring>

namespace tandem {
namespace {

using scene::archive::Head;
using scene::archive::Kind;

class ChecksumSink final : public scene::archive::ByteSink {
public:
  explicit ChecksumSink(util::Checksum &checksum) : checksum_(checksum) {}

  void write_bytes(const void *bytes, std::size_t size) override {
    checksum_.add({static_cast<const char *>(bytes), size});
  }

private:
  util::Checksum &checksum_;
};

struct CountingSink final : scene::archive::ByteSink {
  void write_bytes(const void *, std::size_t size) override { count += size; }

  std::uint64_t count = 0;
};

void write_value(const Value &value, scene::archive::ByteSink &sink) {
  for (ValueWalk walk(value); !walk.is_done();) {
    if (const std::string *name = walk.next_name()) {
      sink.write_name(*name);
    }
    sink.write_head(walk.next());
    sink.write_bytes(walk.bytes.data(), walk.bytes.size());
  }
}

// `Held` is the kind of array that a Value has for them.
template <class Number, class Held> Value value_of_numbers(const void *bytes, std::size_t count) {
  const auto *first = static_cast<const Number *>(bytes);
  if (count != 1) {
    return std::vector<Held>(first, first + count);
  }
  return std::is_same_v<Number, std::uint8_t> ? Value(*first != 0) : Value(*first);
}

Value value_of_bytes(Head head, const void *bytes) {
  switch (head.kind) {
  case Kind::Byte:
    return value_of_numbers<std::uint8_t, std::uint32_t>(bytes, head.count);
  case Kind::Short:
    return value_of_numbers<std::uint16_t, std::uint32_t>(bytes, head.count);
  case Kind::Unsigned:
    return value_of_numbers<std::uint32_t, std::uint32_t>(bytes, head.count);
  case Kind::Integer:
    return value_of_numbers<std::int32_t, double>(bytes, head.count);
  case Kind::Float:
    return value_of_numbers<float, float>(bytes, head.count);
  case Kind::Double:
    return value_of_numbers<double, double>(bytes, head.count);
  default:
    return std::string(std::string_view(static_cast<const char *>(bytes), head.count));
  }
}

} // namespace

template <class Number> Head ValueWalk::enter_numbers(const Number *first, std::size_t count) {
  bytes = {reinterpret_cast<const char *>(first), count * sizeof(Number)};
  return {scene::archive::kind_of<Number>(), count};
}

Head ValueWalk::enter(std::monostate) {
  throw UsageError("null is no value for a part of a scene");
}

Head ValueWalk::enter(const bool &flag) {
  return enter_numbers(&flag, 1);
}

// A node's sockets tell whole numbers from others.
Head ValueWalk::enter(const double &number) {
  if (number != std::floor(number) || std::abs(number) > INT32_MAX) {
    return enter_numbers(&number, 1);
  }
  whole_number_ = static_cast<std::int32_t>(number);
  return enter_numbers(&whole_number_, 1);
}

Head ValueWalk::enter(const std::string &text) {
  bytes = text;
  return {Kind::Text, text.size()};
}

template <class Number> Head ValueWalk::enter(const std::vector<Number> &numbers) {
  return enter_numbers(numbers.data(), numbers.size());
}

// JSON's [] may also mean no numbers.
Head ValueWalk::enter(const List &items) {
  for (auto item = items.rbegin(); item != items.rend(); ++item) {
    pending_.push_back({nullptr, &*item});
  }
  return {items.empty() ? Kind::Float : Kind::List, items.size()};
}

Head ValueWalk::enter(const Record &fields) {
  if (fields.size() == 2 && fields.contains("$rows") && fields.contains("$columns")) {
    const int rows = fields.at("$rows").integer();
    if (rows < 0) {
      throw UsageError("a table cannot have fewer than no rows");
    }
    pending_.push_back({nullptr, &fields.at("$columns")});
    return {Kind::Table, static_cast<std::uint64_t>(rows)};
  }
  for (auto field = fields.rbegin(); field != fields.rend(); ++field) {
    pending_.push_back({&field->first, &field->second});
  }
  return {Kind::Record, fields.size()};
}

Head ValueWalk::next() {
  const Value &value = *pending_.back().value;
  pending_.pop_back();
  bytes = {};
  return std::visit([this](const auto &held) { return enter(held); }, value.data());
}

ValueSource::ValueSource(const Value &value, std::string name)
    : Source({std::move(name)}), walk_(value) {
  CountingSink size;
  write_value(value, size);
  allow_memory_for(size.count);
}

void ValueSource::read_bytes(void *bytes, std::size_t size) {
  skip_bytes(walk_.bytes.copy(static_cast<char *>(bytes), size));
}

void ValueSink::write_head(Head head) {
  open_.push_back({head});
  if (head.count == 0 && (head.kind == Kind::List || head.kind == Kind::Record)) {
    close(head.kind == Kind::List ? Value(List()) : Value(Record()));
  }
}

void ValueSink::write_bytes(const void *bytes, std::size_t) {
  close(value_of_bytes(open_.back().head, bytes));
}

// Ends the innermost value, and each around it that is then complete.
void ValueSink::close(Value value) {
  open_.pop_back();
  if (open_.empty()) {
    result_ = std::move(value);
    return;
  }
  Open &outer = open_.back();
  const bool is_list = outer.head.kind == Kind::List;
  (is_list ? outer.items.emplace_back() : outer.fields[outer.name]) = std::move(value);
  if (outer.items.size() + outer.fields.size() == outer.head.count) {
    close(is_list ? Value(std::move(outer.items)) : Value(std::move(outer.fields)));
  }
}

void add_to_checksum(const Value &value, util::Checksum &checksum) {
  ChecksumSink sink(checksum);
  write_value(value, sink);
}

} // namespace tandem
