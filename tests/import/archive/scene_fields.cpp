#include "import/archive/scene_fields.h"

#include "scene/archive/fields.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>
#include <set>
#include <typeinfo>

namespace tandem::test {
namespace {

using namespace scene;
using archive::NumberOf;
using archive::Numeric;

template <Numeric Value> std::string numbers_text(const Value *values, std::size_t count) {
  const auto *first = reinterpret_cast<const NumberOf<Value> *>(values);
  return fmt::format("{}", fmt::join(first, first + count * archive::width_of<Value>, " "));
}

template <class Value> std::string text_of(const Value &value) {
  if constexpr (Numeric<Value>) {
    return numbers_text(&value, 1);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    std::string text = '"' + value + '"';
    std::replace(text.begin(), text.end(), '\n', '|');
    return text;
  } else if constexpr (std::is_same_v<Value, std::byte>) {
    return std::to_string(static_cast<int>(value));
  } else if constexpr (std::is_enum_v<Value>) {
    return std::string(names(archive::Of<Value>{}).at(static_cast<std::size_t>(value)).name);
  } else if constexpr (std::is_same_v<Value, SocketValue>) {
    return std::visit([](const auto &held) { return text_of(held); }, value);
  } else if constexpr (requires { value.has_value(); }) {
    return value ? text_of(*value) : "none";
  } else if constexpr (requires { value.size(); }) {
    std::string text;
    for (const typename Value::value_type &item : value) {
      text += (text.empty() ? "" : " ") + text_of(item);
    }
    return "[" + text + "]";
  } else {
    static_assert(std::is_same_v<Value, std::monostate>);
    return "none";
  }
}

template <class Value> std::function<double(double)> exchanger_of(Value &value) {
  if constexpr (Numeric<Value>) {
    using Limits = std::numeric_limits<NumberOf<Value>>;
    return [last = reinterpret_cast<NumberOf<Value> *>(&value + 1) - 1](double number) {
      const bool is_kept = Limits::has_infinity && !std::isfinite(number);
      const auto old = static_cast<double>(*last);
      *last = static_cast<NumberOf<Value>>(
          is_kept ? number : std::fmax(std::fmin(number, Limits::max()), Limits::lowest()));
      return old;
    };
  } else if constexpr (requires { value.has_value(); }) {
    return value ? exchanger_of(*value) : nullptr;
  } else if constexpr (requires { value.data(); } && !std::is_same_v<Value, std::string>) {
    return value.empty() ? nullptr : exchanger_of(value.back());
  } else {
    return nullptr;
  }
}

struct IgnoreField {
  template <class Member> constexpr void operator()(std::string_view, Member) const {}
};

template <class Value>
concept IsRecord = requires {
  fields(archive::Of<Value>{}, IgnoreField{});
};

class FieldWalker {
public:
  std::vector<SceneField> found;

  template <class Record>
  void walk_record(const std::string &start, Record &record, const Record &initial) {
    std::set<const void *> members;
    archive::for_each_field<Record>([&](std::string_view name, auto member) {
      member_ = fmt::format("{}.{}", typeid(Record).name(), name);
      const std::string path = start + std::string(name);
      const void *address = nullptr;
      if constexpr (std::is_member_pointer_v<decltype(member)>) {
        address = &(record.*member);
        walk(path, record.*member, initial.*member);
      } else {
        address = &(record.*member.member);
        add(path, text_of(get_member(record, member)), text_of(get_member(initial, member)));
      }
      if (!members.insert(address).second) {
        throw std::logic_error(path + " is the member of another field");
      }
    });
  }

private:
  void add(const std::string &path, const std::string &text, const std::string &default_text,
           const std::function<double(double)> &exchange = nullptr) {
    found.push_back({path, member_, text, default_text, exchange});
  }

  template <class Value> void walk(const std::string &path, Value &value, const Value &initial) {
    if constexpr (IsRecord<Value>) {
      walk_record(path + ".", value, initial);
    } else {
      add(path, text_of(value), text_of(initial), exchanger_of(value));
    }
  }

  template <IsRecord Item>
  void walk(const std::string &path, std::vector<Item> &items, const std::vector<Item> &initial) {
    add(path, fmt::format("{} items", items.size()), fmt::format("{} items", initial.size()));
    for (std::size_t i = 0; i < items.size(); i++) {
      walk(fmt::format("{}[{}]", path, i), items[i], Item{});
    }
  }

  template <IsRecord Item>
  void walk(const std::string &path, std::optional<Item> &item, const std::optional<Item> &) {
    add(path, item ? "1 items" : "0 items", "0 items");
    if (item) {
      walk(path, *item, Item{});
    }
  }

  template <class Item>
  void walk(const std::string &path, std::map<std::string, Item> &items,
            const std::map<std::string, Item> &) {
    add(path, fmt::format("{} items", items.size()), "0 items");
    for (auto &[name, item] : items) {
      walk(fmt::format("{}[{}]", path, name), item, Item{});
    }
  }

  void walk(const std::string &, util::Place &, const util::Place &) {}

  void walk(const std::string &path, ShaderGraph &graph, const ShaderGraph &) {
    add(path, fmt::format("{} items", graph.nodes().size()), "1 items");
    for (NodeId id = 0; id < graph.nodes().size(); id++) {
      const Node &node = graph.nodes()[id];
      for (std::size_t i = 0; i < node.values.size(); i++) {
        const Socket &socket = node.type->inputs[i];
        std::string text = text_of(node.values[i]);
        if (const std::optional<Link> &link = node.links[i]) {
          text += fmt::format(" from {} {}", link->node,
                              graph.nodes()[link->node].type->outputs[link->output].name);
        }
        add(fmt::format("{}[{}].{}.{}", path, id, node.type->name, socket.name), text,
            text_of(socket.initial));
      }
    }
  }

  std::string member_;
};

} // namespace

std::vector<SceneField> fields_of(Scene &scene) {
  FieldWalker walker;
  walker.walk_record("", scene, Scene{});
  return std::move(walker.found);
}

std::vector<std::string> lines_of(Scene scene) {
  std::vector<std::string> lines;
  for (const SceneField &field : fields_of(scene)) {
    lines.push_back(field.path + " = " + field.text +
                    (field.text == field.default_text ? "" : " (" + field.default_text + ")"));
  }
  return lines;
}

} // namespace tandem::test
