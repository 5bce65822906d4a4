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

template <class Items> Items cut_from(std::string_view payload, const Value &place) {
  const std::vector<double> numbers = place.numbers();
  constexpr std::size_t each = sizeof(typename Items::value_type);
  const auto is_count = [](double number) { return number >= 0 && number == std::floor(number); };
  if (numbers.size() != 2 || !std::ranges::all_of(numbers, is_count) ||
      numbers[0] + numbers[1] * each > static_cast<double>(payload.size())) {
    throw UsageError(fmt::format("an array at {} is not within the payload of {} bytes",
                                 place.to_json(), payload.size()));
  }
  Items items(static_cast<std::size_t>(numbers[1]), {});
  payload.copy(reinterpret_cast<char *>(items.data()), items.size() * each,
               static_cast<std::size_t>(numbers[0]));
  return items;
}

Value value_of_object(Record fields, std::string_view payload) {
  const std::string only_key = fields.size() == 1 ? fields.begin()->first : "";
  if (only_key == "$f4") {
    return cut_from<std::vector<float>>(payload, fields[only_key]);
  }
  if (only_key == "$f8") {
    return cut_from<std::vector<double>>(payload, fields[only_key]);
  }
  if (only_key == "$u4") {
    return cut_from<std::vector<std::uint32_t>>(payload, fields[only_key]);
  }
  if (only_key == "$s") {
    return cut_from<std::string>(payload, fields[only_key]);
  }
  return fields;
}

// Builds the value from the parser's events, since a tree of JSON would be larger than the value.
class JsonReader final : public PlainJson::json_sax_t {
public:
  explicit JsonReader(std::string_view payload) : payload_(payload) {}
  Value take() { return std::move(result_); }

  bool null() override { return add({}, false); }
  bool boolean(bool flag) override { return add(flag, true); }
  bool number_integer(std::int64_t number) override { return add(number, true); }
  bool number_unsigned(std::uint64_t number) override { return add(number, true); }
  bool number_float(double number, const std::string &) override { return add(number, true); }
  bool string(std::string &text) override { return add(text, false); }
  bool binary(binary_t &) override { return false; }
  bool start_object(std::size_t) override { return open(false); }
  bool start_array(std::size_t) override { return open(true); }

  bool key(std::string &name) override {
    open_.back().name = name;
    return true;
  }

  bool end_object() override { return add(value_of_object(close().fields, payload_), false); }

  bool end_array() override {
    Open array = close();
    if (!array.is_flat || (array.numbers.empty() && array.items.empty())) {
      return add(std::move(array.items), array.is_flat);
    }
    for (const Value &item : array.items) {
      std::ranges::copy(item.numbers(), std::back_inserter(array.numbers));
    }
    return add(std::move(array.numbers), true);
  }

  bool parse_error(std::size_t, const std::string &, const PlainJson::exception &error) override {
    const std::string_view cause = error.what();
    throw UsageError(fmt::format("the JSON is wrong:{}", cause.substr(cause.find(']') + 1)));
  }

private:
  struct Open {
    bool is_array;
    bool is_flat = true;         // It has only numbers, flags, and arrays of those.
    std::vector<double> numbers; // In place of `items`, while there are only plain numbers.
    List items;
    Record fields;
    std::string name; // Of the field that comes next.
  };

  bool open(bool is_array) {
    constexpr std::size_t deepest = 64;
    if (open_.size() > deepest) {
      throw UsageError("the JSON nests more than 64 deep");
    }
    open_.push_back({is_array});
    return true;
  }

  Open close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    return closed;
  }

  bool add(Value value, bool is_numeric) {
    if (open_.empty()) {
      result_ = std::move(value);
      return true;
    }
    Open &outer = open_.back();
    const auto *number = std::get_if<double>(&value.data());
    if (!outer.is_array) {
      outer.fields[outer.name] = std::move(value);
    } else if (number != nullptr && outer.items.empty()) {
      outer.numbers.push_back(*number);
    } else {
      outer.items.insert(outer.items.end(), outer.numbers.begin(), outer.numbers.end());
      outer.numbers.clear();
      outer.items.push_back(std::move(value));
      outer.is_flat = outer.is_flat && is_numeric;
    }
    return true;
  }

  std::string_view payload_;
  std::vector<Open> open_; // The innermost is last.
  Value result_;
};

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
  JsonReader reader(payload);
  PlainJson::sax_parse(text, &reader);
  return reader.take();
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
