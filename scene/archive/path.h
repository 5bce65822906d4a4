// Finds a part of the model by the names of its fields, as in "objects/3/transform".
#pragma once

#include "scene/archive/fields.h"
#include "util/text.h"

#include <fmt/format.h>

namespace tandem::scene::archive {

using Path = std::span<const std::string>;

template <class Value> inline constexpr bool is_list = false;
template <class Item>
inline constexpr bool is_list<std::vector<Item>> =
    !Numeric<Item> && !std::is_same_v<Item, std::byte>;
template <class Value> inline constexpr bool is_map = false;
template <class Item> inline constexpr bool is_map<std::map<std::string, Item>> = true;

inline constexpr auto ignore_field = [](std::string_view, auto) {};
template <class Value>
concept HasFields = requires {
  fields(Of<Value>{}, ignore_field);
};

// By its number, or else by its name. With `may_append`, the number may be that of a new item.
template <class Item>
std::size_t index_in(const std::vector<Item> &items, const std::string &step, bool may_append) {
  if (const auto index = util::parse_number<std::size_t>(step);
      index && *index < items.size() + (may_append ? 1 : 0)) {
    return *index;
  }
  if constexpr (requires { items[0].name; }) {
    if (const auto named = std::ranges::find(items, step, &Item::name); named != items.end()) {
      return named - items.begin();
    }
    constexpr std::size_t max_listed = 20;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(items.size(), max_listed); i++) {
      names.push_back(fmt::format("{} '{}'", i, items[i].name));
    }
    throw util::Error(fmt::format("there is no '{}' among these {}: {}", printable(step),
                                  items.size(), util::join(names, ", ")));
  }
  throw util::Error(fmt::format("there is no '{}' in a list of {}", printable(step), items.size()));
}

template <class Record, class Action>
void with_field(const std::string &step, const Action &action) {
  std::vector<std::string> names;
  for_each_field<Record>([&](std::string_view name, auto member) {
    if (name != not_stored && names.emplace_back(name) == step) {
      action(member);
    }
  });
  if (std::ranges::count(names, step) == 0) {
    throw util::Error(fmt::format("there is no field '{}'; there are: {}", printable(step),
                                  util::join(names, ", ")));
  }
}

// Calls `visit` with what the path leads to. Unless that is const, the last step may add an item,
// and `visit.restore(nodes)` gives a graph anew. Throws util::Error if it leads nowhere.
template <class Value, class Visit> void descend(Path path, Value &value, const Visit &visit) {
  using Plain = std::remove_const_t<Value>;
  constexpr bool changes = !std::is_const_v<Value>;
  if (path.empty()) {
    return visit(value);
  }
  const Path rest = path.subspan(1);
  if constexpr (std::is_same_v<Plain, ShaderGraph>) {
    std::conditional_t<changes, std::vector<StoredNode>, const std::vector<StoredNode>> nodes =
        store_graph(value, true);
    descend(path, nodes, visit);
    if constexpr (changes) {
      value = visit.restore(nodes);
    }
  } else if constexpr (is_list<Plain>) {
    const std::size_t index = index_in(value, path[0], changes && rest.empty());
    if constexpr (changes) {
      value.resize(std::max(value.size(), index + 1));
    }
    descend(rest, value[index], visit);
  } else if constexpr (is_map<Plain> && changes) {
    descend(rest, value[path[0]], visit);
  } else if constexpr (is_map<Plain>) {
    if (!value.contains(path[0])) {
      throw util::Error(fmt::format("there is no '{}'", printable(path[0])));
    }
    descend(rest, value.at(path[0]), visit);
  } else if constexpr (requires { value.has_value(); }) {
    if (!value) {
      throw util::Error(fmt::format("'{}' follows a record that is absent", printable(path[0])));
    }
    descend(path, *value, visit);
  } else if constexpr (HasFields<Plain>) {
    with_field<Plain>(path[0], [&](auto member) {
      if constexpr (std::is_member_pointer_v<decltype(member)>) {
        descend(rest, value.*member, visit);
      } else {
        std::conditional_t<changes, Index, const Index> rays = get_member(value, member);
        descend(rest, rays, visit);
        if constexpr (changes) {
          set_member(value, member, rays);
        }
      }
    });
  } else {
    throw util::Error(fmt::format("'{}' follows what has no parts", printable(path[0])));
  }
}

} // namespace tandem::scene::archive
