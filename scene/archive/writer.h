// Writes the model's structs as values.
#pragma once

#include "scene/archive/fields.h"

#include <algorithm>

namespace tandem::scene::archive {

// Whether a field need not be written. Numbers are compared by their bits, to keep a zero's sign.
template <class Value> bool is_default(const Value &value, const Value &initial) {
  if constexpr (Numeric<Value> || std::is_enum_v<Value>) {
    return std::memcmp(&value, &initial, sizeof(Value)) == 0;
  } else if constexpr (requires { value.empty(); }) {
    return value.empty() && initial.empty();
  } else if constexpr (requires { value.has_value(); }) {
    return !value.has_value();
  } else {
    return std::is_same_v<Value, util::Place>;
  }
}

template <class Record> const Record &default_record() {
  static const Record record = Record();
  return record;
}

class Writer {
public:
  // With `is_complete`, defaults are written too, and no tables.
  Writer(Sink &sink, bool is_complete) : sink_(sink), is_complete_(is_complete) {}

  template <class Value> void write_next(const Value &value) { write(value); }

private:
  template <Numeric Value> void write_numbers(const Value *values, std::size_t count) {
    sink_.write_head({kind_of<NumberOf<Value>>(), count * width_of<Value>});
    sink_.write_bytes(values, count * sizeof(Value));
  }

  void write_text(const void *bytes, std::size_t size) {
    sink_.write_head({Kind::Text, size});
    sink_.write_bytes(bytes, size);
  }

  template <class Value> void write(const Value &value) {
    if constexpr (Numeric<Value>) {
      write_numbers(&value, 1);
    } else if constexpr (std::is_enum_v<Value>) {
      write_choice(value);
    } else {
      write_record(value);
    }
  }

  template <class Enum> void write_choice(Enum value) {
    for (const Named<Enum> &choice : checked_names<Enum>()) {
      if (choice.value == value) {
        return write_text(choice.name.data(), choice.name.size());
      }
    }
    throw util::InputError({}, "the scene has a setting that is none of its choices");
  }

  template <class Record> void write_record(const Record &record) {
    const auto is_stored = [&](auto member) {
      using Value = ValueOf<Record, decltype(member)>;
      constexpr bool may_be_absent = std::is_same_v<Value, util::Place> || requires(Value value) {
        value.has_value();
      };
      return (is_complete_ && !may_be_absent) ||
             !is_default(get_member(record, member), get_member(default_record<Record>(), member));
    };
    std::size_t count = 0;
    for_each_field<Record>([&](std::string_view, auto member) { count += is_stored(member); });
    sink_.write_head({Kind::Record, count});
    for_each_field<Record>([&](std::string_view name, auto member) {
      if (is_stored(member)) {
        sink_.write_name(name);
        write(get_member(record, member));
      }
    });
  }

  template <class Item> void write(const std::vector<Item> &items) {
    if constexpr (Numeric<Item>) {
      write_numbers(items.data(), items.size());
    } else {
      sink_.write_head({Kind::List, items.size()});
      for (const Item &item : items) {
        write(item);
      }
    }
  }

  template <class Item> void write(const std::map<std::string, Item> &items) {
    sink_.write_head({Kind::Record, items.size()});
    for (const auto &[name, item] : items) {
      sink_.write_name(name);
      write(item);
    }
  }

  template <class Value> void write(const std::optional<Value> &value) {
    if (value) {
      write(*value);
    } else {
      sink_.write_head({Kind::List, 0});
    }
  }
  void write(const std::string &text) { write_text(text.data(), text.size()); }
  void write(const std::vector<std::byte> &bytes) { write_text(bytes.data(), bytes.size()); }
  void write(const std::vector<bool> &flags) {
    write(std::vector<std::uint8_t>(flags.begin(), flags.end()));
  }
  void write(const ShaderGraph &graph) { write(store_graph(graph, is_complete_)); }
  void write(const SocketValue &value) {
    std::visit([&](const auto &held) { write(held); }, value);
  }
  // These always count as defaults.
  void write(const util::Place &) {}
  void write(std::monostate) {}

  void write(const std::vector<Object> &objects) {
    if (is_complete_) {
      return write<Object>(objects);
    }
    const auto all_are_like = [&](const Object &first, auto member) {
      return std::all_of(objects.begin(), objects.end(), [&](const Object &object) {
        return is_default(get_member(object, member), get_member(first, member));
      });
    };
    std::size_t count = 0;
    for_each_field<Object>(
        [&](std::string_view, auto member) { count += !all_are_like({}, member); });
    sink_.write_head({Kind::Table, objects.size()});
    sink_.write_head({Kind::Record, count});
    for_each_field<Object>([&](std::string_view name, auto member) {
      if (!all_are_like({}, member)) {
        sink_.write_name(name);
        const bool is_shared = all_are_like(objects.front(), member);
        write_column({objects.data(), is_shared ? 1 : objects.size()}, member);
      }
    });
  }

  template <class Member> void write_column(std::span<const Object> objects, Member member) {
    using Value = ValueOf<Object, Member>;
    if constexpr (std::is_same_v<Value, Matrix>) {
      if (const auto floats = as_floats(objects, member)) {
        return write(*floats);
      }
    }
    if constexpr (Numeric<Value>) {
      sink_.write_head({kind_of<NumberOf<Value>>(), objects.size() * width_of<Value>});
      for (const Object &object : objects) {
        const Value value = get_member(object, member);
        sink_.write_bytes(&value, sizeof(value));
      }
    } else {
      sink_.write_head({Kind::List, objects.size()});
      for (const Object &object : objects) {
        write(get_member(object, member));
      }
    }
  }

  // Nothing if that would round any number.
  static std::optional<std::vector<float>> as_floats(std::span<const Object> objects,
                                                     Matrix Object::*member) {
    std::vector<float> floats;
    for (const Object &object : objects) {
      for (const auto &row : (object.*member).rows) {
        for (const double number : row) {
          if (floats.emplace_back(static_cast<float>(number)) != number) {
            return std::nullopt;
          }
        }
      }
    }
    return floats;
  }

  Sink &sink_;
  bool is_complete_;
};

} // namespace tandem::scene::archive
