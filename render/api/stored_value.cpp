#include "render/api/stored_value.h"

#include "scene/archive/layout.h"

#include <tandem/error.h>

#include <cmath>

namespace tandem {
namespace {

using scene::archive::Head;
using scene::archive::Input;
using scene::archive::Kind;
using scene::archive::Output;

struct ValueWriter {
  void operator()(std::monostate) const {
    throw UsageError("null is no value for a part of a scene");
  }
  void operator()(bool flag) const { (*this)(std::vector<std::uint8_t>{flag}); }

  // A node's sockets tell whole numbers from others.
  void operator()(double number) const {
    if (number == std::floor(number) && std::abs(number) <= INT32_MAX) {
      (*this)(std::vector{static_cast<std::int32_t>(number)});
    } else {
      (*this)(std::vector{number});
    }
  }

  void operator()(const std::string &text) const {
    output.write_head({Kind::Text, text.size()});
    output.write_bytes(text.data(), text.size());
  }

  template <class Number> void operator()(const std::vector<Number> &numbers) const {
    output.write_head({scene::archive::kind_of<Number>(), numbers.size()});
    output.write_bytes(numbers.data(), numbers.size() * sizeof(Number));
  }

  void operator()(const List &items) const {
    output.write_head({items.empty() ? Kind::Float : Kind::List, items.size()});
    for (const Value &item : items) {
      std::visit(*this, item.data());
    }
  }

  void operator()(const Record &fields) const {
    output.write_head({Kind::Record, fields.size()});
    for (const auto &[name, item] : fields) {
      output.write_name(name);
      std::visit(*this, item.data());
    }
  }

  Output &output;
};

template <class Number> Value read_numbers(Input &input, Head head) {
  std::vector<Number> numbers(head.count);
  std::ranges::generate(numbers, [&] { return static_cast<Number>(input.read_number(head.kind)); });
  return numbers;
}

Value read_value(Input &input) {
  const Head head = input.read_head();
  if (head.kind == Kind::Text) {
    std::string text(head.count, '\0');
    input.read_bytes(text.data(), text.size());
    return text;
  }
  if (head.kind == Kind::List) {
    List items(head.count);
    std::ranges::generate(items, [&] { return read_value(input); });
    return items;
  }
  if (head.kind == Kind::Record) {
    Record fields;
    for (std::uint64_t i = 0; i < head.count; i++) {
      const std::string name = input.read_name();
      fields[name] = read_value(input);
    }
    return fields;
  }
  if (head.count == 1) {
    const double number = input.read_number(head.kind);
    return head.kind == Kind::Byte ? Value(number != 0) : Value(number);
  }
  if (head.kind == Kind::Double || head.kind == Kind::Integer) {
    return read_numbers<double>(input, head);
  }
  return head.kind == Kind::Float ? read_numbers<float>(input, head)
                                  : read_numbers<std::uint32_t>(input, head);
}

} // namespace

std::string store_value(const Value &value) {
  Output output;
  std::visit(ValueWriter{output}, value.data());
  return output.take();
}

Value restore_value(std::string_view bytes) {
  Input input(bytes, util::Place());
  return read_value(input);
}

} // namespace tandem
