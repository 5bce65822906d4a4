// Reads values into the model's structs.
#pragma once

#include "scene/archive/fields.h"
#include "util/text.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <set>

namespace tandem::scene::archive {

template <class Number> bool fits(double number) {
  const bool in_range = number >= static_cast<double>(std::numeric_limits<Number>::lowest()) &&
                        number <= static_cast<double>(std::numeric_limits<Number>::max());
  return std::is_floating_point_v<Number> ? in_range || !std::isfinite(number)
                                          : in_range && number == std::floor(number);
}

class Reader {
public:
  Reader(Source &source, util::Log &log) : source_(source), log_(log) {}

  // Fields that a record leaves out keep the values they have.
  template <class Value> void read_next(Value &value) { read(source_.read_head(), value); }

private:
  // Even a table of no rows is followed by its columns.
  static bool is_empty(Head head) { return head.count == 0 && head.kind != Kind::Table; }

  void expect(bool is_right, const char *kind) const {
    if (!is_right) {
      source_.fail(fmt::format("it must be {}", kind));
    }
  }

  template <Numeric Value> [[nodiscard]] std::size_t count_values(Head head) const {
    expect(number_bytes(head.kind) != 0, "numbers");
    if (head.count % width_of<Value> != 0) {
      source_.fail(fmt::format("it has {} numbers, which is not a multiple of {}", head.count,
                               width_of<Value>));
    }
    return head.count / width_of<Value>;
  }

  template <class Number> Number read_number(Kind kind) {
    const double number = source_.read_number(kind);
    if (!fits<Number>(number)) {
      source_.fail(fmt::format("it cannot hold the number {}", number));
    }
    return static_cast<Number>(number);
  }

  template <Numeric Value> void read_values(Kind kind, Value *values, std::size_t count) {
    using Number = NumberOf<Value>;
    if (kind == kind_of<Number>() && !std::is_same_v<Number, bool>) {
      return source_.read_bytes(values, count * sizeof(Value));
    }
    for (std::size_t i = 0; i < count; i++) {
      std::array<Number, width_of<Value>> numbers{};
      for (Number &number : numbers) {
        number = read_number<Number>(kind);
      }
      values[i] = std::bit_cast<Value>(numbers);
    }
  }

  template <class Value> void read(Head head, Value &value) {
    if constexpr (Numeric<Value>) {
      if (count_values<Value>(head) != 1) {
        source_.fail(fmt::format("it has {} numbers, but needs {}", head.count, width_of<Value>));
      }
      read_values(head.kind, &value, 1);
    } else if constexpr (std::is_enum_v<Value>) {
      read_choice(head, value);
    } else {
      read_record(head, value);
    }
  }

  // Its fourth row may be given too.
  void read(Head head, Matrix &matrix) {
    constexpr std::uint64_t square = 16;
    read<Matrix>({head.kind, head.count == square ? width_of<Matrix> : head.count}, matrix);
    std::array<double, 4> last_row = {0, 0, 0, 1};
    read_values(head.kind, last_row.data(), head.count == square ? last_row.size() : 0);
    expect(last_row == std::array<double, 4>{0, 0, 0, 1},
           "a matrix by rows, whose last is 0 0 0 1");
  }

  template <class Enum> void read_choice(Head head, Enum &value) {
    std::string text;
    read(head, text);
    std::vector<std::string> known;
    for (const Named<Enum> &choice : checked_names<Enum>()) {
      if (choice.name == text) {
        value = choice.value;
        return;
      }
      known.emplace_back(choice.name);
    }
    source_.fail(fmt::format("it is '{}', but this Tandem knows only: {}", printable(text),
                             util::join(known, ", ")));
  }

  // Calls read_member(head, member) for each field that is known.
  template <class Record, class Action> void read_fields(Head head, Action read_member) {
    expect(head.kind == Kind::Record, "a record");
    std::set<std::string_view> seen;
    for (std::uint64_t i = 0; i < head.count; i++) {
      const std::string written = source_.read_name();
      const bool is_required = written.starts_with('!');
      const std::string_view name = std::string_view(written).substr(is_required ? 1 : 0);
      const Source::Step step(source_, name);
      const Head value = source_.read_head();
      bool is_known = false;
      for_each_field<Record>([&](std::string_view known, auto member) {
        if (known == name && known != not_stored) {
          expect(seen.insert(known).second, "given only once");
          read_member(value, member);
          is_known = true;
        }
      });
      if (!is_known) {
        skip_field(value, name, is_required);
      }
    }
  }

  void skip_field(Head head, std::string_view name, bool is_required) {
    if (is_required) {
      source_.fail("the scene cannot do without this field, which needs a newer Tandem");
    }
    source_.skip(head);
    log_.warn_once(source_.place(),
                   fmt::format("the field '{}' is not known, and is ignored; a newer Tandem may "
                               "have written it",
                               printable(name)));
  }

  template <class Record> void read_record(Head head, Record &record) {
    if constexpr (requires { record.place; }) {
      record.place = source_.place();
    }
    read_fields<Record>(head, [&](Head field, auto member) {
      if constexpr (std::is_member_pointer_v<decltype(member)>) {
        read(field, record.*member);
      } else {
        auto value = get_member(record, member);
        read(field, value);
        set_member(record, member, value);
      }
    });
  }

  template <class Item> void read(Head head, std::vector<Item> &items) {
    if (is_empty(head)) {
      items.clear();
    } else if constexpr (Numeric<Item>) {
      items.resize(count_values<Item>(head));
      read_values(head.kind, items.data(), items.size());
    } else {
      read_list(head, items);
    }
  }

  template <class Item> void read_list(Head head, std::vector<Item> &items) {
    expect(head.kind == Kind::List, "a list");
    // With room for what a default record holds on the heap.
    constexpr std::size_t heap_bytes = std::is_same_v<Item, Shader> ? 512 : 64;
    source_.claim_memory(head.count, sizeof(Item) + heap_bytes + source_.place().file.size());
    items.clear();
    items.reserve(head.count);
    for (std::size_t i = 0; i < head.count; i++) {
      const Source::Step step(source_, i);
      read(source_.read_head(), items.emplace_back());
    }
  }

  template <class Item> void read(Head head, std::map<std::string, Item> &items) {
    expect(head.kind == Kind::Record, "a record");
    std::set<const Item *> seen;
    for (std::uint64_t i = 0; i < head.count; i++) {
      const auto entry = items.try_emplace(source_.read_name()).first;
      const Source::Step step(source_, entry->first);
      expect(seen.insert(&entry->second).second, "given only once");
      read(source_.read_head(), entry->second);
    }
  }

  template <class Value> void read(Head head, std::optional<Value> &value) {
    if (head.count == 0 && head.kind != Kind::Record) {
      value.reset();
    } else {
      read(head, value.emplace());
    }
  }

  template <class Bytes> void read_text(Head head, Bytes &bytes) {
    expect(head.kind == Kind::Text, "text or bytes");
    bytes.resize(head.count);
    source_.read_bytes(bytes.data(), bytes.size());
  }

  void read(Head head, std::string &text) { read_text(head, text); }
  void read(Head head, std::vector<std::byte> &bytes) { read_text(head, bytes); }
  void read(Head, util::Place &) {} // No name leads here.

  void read(Head head, std::vector<bool> &flags) {
    flags.resize(is_empty(head) ? 0 : count_values<bool>(head));
    for (auto &&flag : flags) {
      flag = read_number<bool>(head.kind);
    }
  }

  void read(Head head, ShaderGraph &graph) {
    std::vector<StoredNode> nodes;
    read(head, nodes);
    graph = restore_graph(nodes, source_, log_);
  }

  void read(Head head, SocketValue &value) {
    if (head.kind == Kind::Text) {
      read(head, value.emplace<std::string>());
    } else if (number_bytes(head.kind) == 0) {
      source_.skip(head);
    } else if (head.count == 1 && head.kind != Kind::Float && head.kind != Kind::Double) {
      read(head, value.emplace<int>());
    } else {
      read(head, value.emplace<std::vector<float>>());
    }
  }

  void read(Head head, std::vector<Object> &objects) {
    if (head.kind != Kind::Table) {
      return read<Object>(head, objects);
    }
    source_.claim_memory(head.count, sizeof(Object));
    objects.clear();
    objects.resize(head.count);
    read_fields<Object>(source_.read_head(),
                        [&](Head column, auto member) { read_column(column, objects, member); });
  }

  template <class List> void claim_copy(const List &list) {
    source_.claim_memory(list.size(), sizeof(list[0]));
    if constexpr (std::is_same_v<List, std::vector<Attribute>>) {
      for (const Attribute &attribute : list) {
        claim_copy(attribute.name);
        claim_copy(attribute.values);
      }
    }
  }

  void claim_copy(const Links &links) {
    claim_copy(links.unlit_sets);
    claim_copy(links.unblocking_sets);
    claim_copy(links.light_group);
  }

  template <class Member> void read_column(Head head, std::vector<Object> &objects, Member member) {
    using Value = ValueOf<Object, Member>;
    std::size_t count = head.count;
    if constexpr (Numeric<Value>) {
      count = count_values<Value>(head);
    } else if (head.kind != Kind::List) {
      source_.fail("it must be a list");
    }
    if (count != 1 && count != objects.size()) {
      source_.fail(fmt::format("it has {} values for {} objects", count, objects.size()));
    }
    Value value{};
    for (std::size_t i = 0; i < std::max(count, objects.size()); i++) {
      if constexpr (Numeric<Value>) {
        read_values(head.kind, &value, i < count ? 1 : 0);
      } else if (i < count) {
        read(source_.read_head(), value = {});
      } else {
        claim_copy(value);
      }
      if (i < objects.size()) {
        set_member(objects[i], member, value);
      }
    }
  }

  Source &source_;
  util::Log &log_;
};

} // namespace tandem::scene::archive
