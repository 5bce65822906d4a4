// The terms in which fields.h and names.h describe the model, and what follows from a description.
#pragma once

#include "scene/archive/values.h"
#include "scene/model/scene.h"

#include <array>
#include <cstring>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

namespace tandem::scene::archive {

// Picks the overload of fields() or names().
template <class Value> struct Of {};

// What is stored as a fixed count of numbers: a number, or a struct of nothing but those.
template <class Value> struct NumbersIn {};
template <class Value>
requires std::is_arithmetic_v<Value>
struct NumbersIn<Value> : std::type_identity<Value> {
};
template <class Item, std::size_t size>
struct NumbersIn<std::array<Item, size>> : NumbersIn<Item> {};
template <> struct NumbersIn<Vector3> : NumbersIn<float> {};
template <> struct NumbersIn<Span> : NumbersIn<float> {};
template <> struct NumbersIn<Matrix> : NumbersIn<double> {};

template <class Value>
concept Numeric = requires {
  typename NumbersIn<Value>::type;
};
template <Numeric Value> using NumberOf = typename NumbersIn<Value>::type;
template <Numeric Value>
// NOLINTNEXTLINE(bugprone-sizeof-expression): a single number has a width of one.
inline constexpr std::size_t width_of = sizeof(Value) / sizeof(NumberOf<Value>);
static_assert(width_of<Vector3> == 3 && width_of<Span> == 2 && width_of<Matrix> == 12);

template <class Number> constexpr Kind kind_of() {
  if constexpr (std::is_floating_point_v<Number>) {
    return sizeof(Number) == sizeof(float) ? Kind::Float : Kind::Double;
  } else if constexpr (std::is_signed_v<Number>) {
    static_assert(sizeof(Number) == 4);
    return Kind::Integer;
  } else {
    static_assert(sizeof(Number) <= 4);
    return sizeof(Number) == 1 ? Kind::Byte : sizeof(Number) == 2 ? Kind::Short : Kind::Unsigned;
  }
}

// A member that holds kernel::RAY_* bits. Files have bits of their own for them, in this order.
template <class Record> struct RayMask { Index Record::*member; };
inline constexpr std::array<Index, 7> stored_rays = {
    kernel::RAY_CAMERA,         kernel::RAY_DIFFUSE, kernel::RAY_GLOSSY, kernel::RAY_TRANSMISSION,
    kernel::RAY_VOLUME_SCATTER, kernel::RAY_SHADOW,  kernel::RAY_RAYCAST};

// A member as files have it.
template <class Record, class Value>
const Value &get_member(const Record &record, Value Record::*member) {
  return record.*member;
}

template <class Record> Index get_member(const Record &record, RayMask<Record> mask) {
  Index bits = 0;
  for (std::size_t i = 0; i < stored_rays.size(); i++) {
    bits |= (record.*mask.member & stored_rays[i]) != 0 ? 1U << i : 0U;
  }
  return bits;
}

template <class Record, class Value>
void set_member(Record &record, Value Record::*member, Value value) {
  record.*member = std::move(value);
}

template <class Record> void set_member(Record &record, RayMask<Record> mask, Index bits) {
  record.*mask.member = 0;
  for (std::size_t i = 0; i < stored_rays.size(); i++) {
    record.*mask.member |= (bits >> i & 1U) != 0 ? stored_rays[i] : 0U;
  }
}

template <class Record, class Member>
using ValueOf = std::decay_t<decltype(get_member(std::declval<Record>(), std::declval<Member>()))>;

template <class Enum> struct Named {
  Enum value;
  std::string_view name;
};

template <class Enum> constexpr std::size_t count_names() {
  return names(Of<Enum>{}).size();
}

// The compiler spells a value that no enumerator has as a number.
template <auto value> constexpr bool is_enumerator() {
  const std::string_view spelled = __PRETTY_FUNCTION__;
  const char before_digits = spelled[spelled.find_last_not_of("0123456789]")];
  return before_digits != ')' && before_digits != ' ';
}

template <class Enum> constexpr auto checked_names() {
  static_assert(!is_enumerator<static_cast<Enum>(count_names<Enum>())>(),
                "an enumerator has no name in scene/archive/names.h");
  return names(Of<Enum>{});
}

template <class Record> constexpr std::size_t count_fields() {
  std::size_t count = 0;
  fields(Of<Record>{}, [&](std::string_view, auto) { count++; });
  return count;
}

struct AnyMember {
  template <class Value> operator Value() const;
};

template <class Record, std::size_t... indices>
constexpr bool takes_initialisers(std::index_sequence<indices...>) {
  return requires {
    Record{(static_cast<void>(indices), AnyMember{})...};
  };
}

template <class Record, std::size_t count> constexpr bool has_members() {
  return takes_initialisers<Record>(std::make_index_sequence<count>()) &&
         !takes_initialisers<Record>(std::make_index_sequence<count + 1>());
}

// Calls visit(name, member) for each field.
template <class Record, class Visit> void for_each_field(Visit visit) {
  static_assert(has_members<Record, count_fields<Record>()>(),
                "each member needs one line in scene/archive/fields.h");
  fields(Of<Record>{}, visit);
}

} // namespace tandem::scene::archive
