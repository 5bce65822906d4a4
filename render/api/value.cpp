#include "util/escape.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <tandem/error.h>
#include <tandem/value.h>

#include <cmath>
#include <cstring>

namespace tandem {
namespace {

using PlainJson = nlohmann::json;

template <class Held> inline constexpr bool is_numbers = false;
template <class Number>
inline constexpr bool is_numbers<std::vector<Number>> = std::is_arithmetic_v<Number>;

[[noreturn]] void refuse_value(const Value &value, const char *wanted) {
  constexpr std::size_t longest = 60;
  throw UsageError(fmt::format("{} is not {}", value.to_json().substr(0, longest), wanted));
}

template <class Items> Items cut_from(std::string_view payload, const PlainJson &place) {
  const std::array<std::size_t, 2> numbers = place;
  const auto [offset, count] = numbers;
  constexpr std::size_t each = sizeof(typename Items::value_type);
  if (offset > payload.size() || count > (payload.size() - offset) / each) {
    throw UsageError(fmt::format("an array at {} is not within the payload of {} bytes",
                                 place.dump(), payload.size()));
  }
  Items items(count, {});
  payload.copy(reinterpret_cast<char *>(items.data()), count * each, offset);
  return items;
}

bool gather_numbers(const PlainJson &json, std::vector<double> &numbers) {
  if (json.is_number() || json.is_boolean()) {
    numbers.push_back(json.is_boolean() ? static_cast<double>(json.get<bool>())
                                        : json.get<double>());
    return true;
  }
  return json.is_array() && std::all_of(json.begin(), json.end(), [&](const PlainJson &item) {
           return gather_numbers(item, numbers);
         });
}

Value value_of_object(const PlainJson &json, std::string_view payload);

Value value_of(const PlainJson &json, std::string_view payload) {
  if (json.is_object()) {
    return value_of_object(json, payload);
  }
  if (std::vector<double> numbers;
      json.is_array() && !json.empty() && gather_numbers(json, numbers)) {
    return numbers;
  }
  if (json.is_array()) {
    List items;
    for (const PlainJson &item : json) {
      items.push_back(value_of(item, payload));
    }
    return items;
  }
  return json.is_null()      ? Value()
         : json.is_boolean() ? Value(json.get<bool>())
         : json.is_number()  ? Value(json.get<double>())
                             : Value(json.get<std::string>());
}

Value value_of_object(const PlainJson &json, std::string_view payload) {
  const std::string only_key = json.size() == 1 ? json.begin().key() : "";
  if (only_key == "$f4") {
    return cut_from<std::vector<float>>(payload, json.front());
  }
  if (only_key == "$f8") {
    return cut_from<std::vector<double>>(payload, json.front());
  }
  if (only_key == "$u4") {
    return cut_from<std::vector<std::uint32_t>>(payload, json.front());
  }
  if (only_key == "$s") {
    return cut_from<std::string>(payload, json.front());
  }
  Record fields;
  for (const auto &[name, item] : json.items()) {
    fields[name] = value_of(item, payload);
  }
  return fields;
}

// Whole numbers have no point.
template <class Number> PlainJson json_of_number(Number number) {
  if (number == std::floor(number) && std::abs(static_cast<double>(number)) < 1e15) {
    return static_cast<std::int64_t>(number);
  }
  return number;
}

template <class Items>
PlainJson append_to(std::string &payload, const char *key, const Items &items) {
  const PlainJson place = {payload.size(), items.size()};
  payload.append(reinterpret_cast<const char *>(items.data()), items.size() * sizeof(items[0]));
  return PlainJson::object({{key, place}});
}

PlainJson json_of(const Value &value, std::string *payload) {
  constexpr std::size_t max_inline = 16;
  const auto convert = [&]<class Held>(const Held &held) {
    PlainJson json = std::is_same_v<Held, Record> ? PlainJson::object() : PlainJson::array();
    if constexpr (is_numbers<Held>) {
      if (payload != nullptr && held.size() > max_inline) {
        return append_to(*payload,
                         std::is_integral_v<typename Held::value_type> ? "$u4"
                         : sizeof(held[0]) == 4                        ? "$f4"
                                                                       : "$f8",
                         held);
      }
      std::ranges::transform(held, std::back_inserter(json),
                             json_of_number<typename Held::value_type>);
    } else if constexpr (std::is_same_v<Held, List>) {
      std::ranges::transform(held, std::back_inserter(json),
                             [&](const Value &item) { return json_of(item, payload); });
    } else if constexpr (std::is_same_v<Held, Record>) {
      for (const auto &[name, item] : held) {
        json[util::escape_invalid_utf8(name)] = json_of(item, payload);
      }
    } else if constexpr (std::is_same_v<Held, std::string>) {
      json = payload != nullptr && !util::is_utf8(held)
                 ? append_to(*payload, "$s", held)
                 : PlainJson(util::escape_invalid_utf8(held));
    } else if constexpr (std::is_same_v<Held, double>) {
      json = json_of_number(held);
    } else if constexpr (std::is_same_v<Held, bool>) {
      json = held;
    } else {
      json = nullptr;
    }
    return json;
  };
  return std::visit(convert, value.data());
}

} // namespace

Value Value::from_json(std::string_view text, std::string_view payload) {
  const auto limit_depth = [](int depth, PlainJson::parse_event_t, PlainJson &) {
    constexpr int deepest = 64;
    if (depth > deepest) {
      throw UsageError("the JSON nests more than 64 deep");
    }
    return true;
  };
  try {
    return value_of(PlainJson::parse(text, limit_depth), payload);
  } catch (const PlainJson::exception &error) {
    const std::string_view cause = error.what();
    throw UsageError(fmt::format("the JSON is wrong:{}", cause.substr(cause.find(']') + 1)));
  }
}

std::string Value::to_json(std::string *payload) const {
  return json_of(*this, payload).dump();
}

std::vector<double> Value::numbers() const {
  const auto convert = [&]<class Held>(const Held &held) -> std::vector<double> {
    if constexpr (is_numbers<Held>) {
      return {held.begin(), held.end()};
    } else if constexpr (std::is_arithmetic_v<Held>) {
      return {static_cast<double>(held)};
    } else if (*this == List()) {
      return {};
    }
    refuse_value(*this, "a number, or numbers");
  };
  return std::visit(convert, data_);
}

double Value::number() const {
  const std::vector<double> all = numbers();
  if (all.size() != 1) {
    refuse_value(*this, "one number");
  }
  return all[0];
}

int Value::integer() const {
  const double value = number();
  if (value != std::floor(value) || value < INT32_MIN || value > INT32_MAX) {
    refuse_value(*this, "a whole number of 32 bits");
  }
  return static_cast<int>(value);
}

const std::string &Value::text() const {
  if (!std::holds_alternative<std::string>(data_)) {
    refuse_value(*this, "text");
  }
  return std::get<std::string>(data_);
}

const List &Value::list() const {
  if (!std::holds_alternative<List>(data_)) {
    refuse_value(*this, "a list");
  }
  return std::get<List>(data_);
}

const Record &Value::record() const {
  static const Record none;
  if (!is_null() && !std::holds_alternative<Record>(data_)) {
    refuse_value(*this, "a record");
  }
  return is_null() ? none : std::get<Record>(data_);
}

const Value &Value::operator[](const std::string &field) const {
  static const Value null;
  const auto found = record().find(field);
  return found != record().end() ? found->second : null;
}

bool Value::operator==(const Value &other) const {
  return data_ == other.data_;
}

} // namespace tandem
