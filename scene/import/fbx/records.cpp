#include "scene/import/fbx/records.h"

#include "scene/import/meshes/words.h"
#include "util/encoding.h"
#include "util/files.h"
#include "util/text.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cstring>

namespace tandem::scene::fbx {
namespace {

constexpr std::string_view binary_signature = "Kaydara FBX Binary  ";
constexpr int deepest_record = 32;

template <class Number> Number load(std::string_view bytes) {
  Number number{};
  std::memcpy(&number, bytes.data(), sizeof(number));
  return number;
}

// Of a binary file's number, whose array has the same letter in lower case. Zero for other types.
std::size_t bytes_of_type(char type) {
  const std::size_t index = std::string_view("BCZYIFLD").find(type);
  return index == std::string_view::npos ? 0 : std::array{1U, 1U, 1U, 2U, 4U, 4U, 8U, 8U}[index];
}

char item_type(char array_type) {
  return static_cast<char>(array_type - 'a' + 'A');
}

class BinaryParser {
public:
  BinaryParser(std::string_view bytes, File &file) : bytes_(bytes), file_(file) {}

  // Returns the version.
  std::uint32_t parse(Record &root) {
    if (!take(binary_signature.size() + 3).ends_with(std::string_view("\0\x1a\0", 3))) {
      file_.fail("the file is big-endian, which is not supported, or was damaged by a text editor");
    }
    version_ = read<std::uint32_t>();
    read_children(root, bytes_.size(), 0);
    return version_;
  }

private:
  std::string_view take(std::size_t count) {
    if (count > bytes_.size() - at_) {
      file_.fail("the file is cut short");
    }
    at_ += count;
    return bytes_.substr(at_ - count, count);
  }
  template <class Number> Number read() { return load<Number>(take(sizeof(Number))); }
  std::uint64_t read_size() {
    return version_ >= 7500 ? read<std::uint64_t>() : read<std::uint32_t>();
  }

  Value read_value() {
    const char type = read<char>();
    if (type == 'S' || type == 'R') {
      return {type, take(read<std::uint32_t>())};
    }
    if (bytes_of_type(type) > 0) {
      return {type, take(bytes_of_type(type))};
    }
    if (bytes_of_type(item_type(type)) == 0) {
      file_.fail(fmt::format("the file is broken: byte {} is not a type of value", at_ - 1));
    }
    // An array's count and encoding come before its length.
    const std::size_t start = at_;
    take(2 * sizeof(std::uint32_t));
    take(read<std::uint32_t>());
    return {type, bytes_.substr(start, at_ - start)};
  }

  // A record that ends at zero closes a list. Only the outermost list must have one.
  void read_children(Record &parent, std::size_t parent_end, int depth) {
    while (at_ < parent_end || depth == 0) {
      const std::uint64_t end = read_size();
      const std::uint64_t count = read_size();
      read_size();
      const std::string_view name = take(read<std::uint8_t>());
      if (end == 0) {
        return;
      }
      Record &record = parent.children.emplace_back(Record{name});
      for (std::uint64_t i = 0; i < count; i++) {
        record.values.push_back(read_value());
      }
      if (end < at_ || end > parent_end || depth > deepest_record) {
        file_.fail(fmt::format("the file is broken or cut short in {}", shown(name)));
      }
      read_children(record, end, depth + 1);
      take(end - std::min<std::size_t>(at_, end));
    }
  }

  std::string_view bytes_;
  File &file_;
  std::size_t at_ = 0;
  std::uint32_t version_ = 0;
};

// A record is a name and a colon, then values with commas between, then any children in braces.
class TextParser {
public:
  TextParser(std::string_view text, File &file) : whole_(text), rest_(text), file_(file) {}

  void read_children(Record &parent, int depth) {
    while (depth == 0 ? has_more() : !skip('}')) {
      const std::string_view name = take_token();
      if (name.empty() || !skip(':') || depth > deepest_record) {
        fail(has_more() ? "the file is broken: a name and a colon should be here"
                        : "the file is cut short");
      }
      Record &record = parent.children.emplace_back(Record{name});
      while (const std::optional<Value> value = next_value()) {
        record.values.push_back(*value);
      }
      if (skip('{')) {
        read_children(record, depth + 1);
      }
    }
  }

  // For the text between an array's braces.
  std::vector<double> read_list(std::string_view name) {
    std::vector<double> numbers;
    if (take_token() == "a") {
      skip(':');
    }
    while (has_more()) {
      const std::string_view token = take_token();
      const std::optional<double> number = to_real(token);
      if (!number) {
        file_.fail(fmt::format("{} in {} is not a number", shown(token), shown(name)));
      }
      numbers.push_back(*number);
    }
    return numbers;
  }

private:
  [[noreturn]] void fail(const std::string &cause) const {
    const std::string_view before = whole_.substr(0, whole_.size() - rest_.size());
    throw util::InputError(
        {file_.place().file, 1 + static_cast<int>(std::ranges::count(before, '\n'))}, cause);
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  // Passes blanks, commas and comments.
  bool has_more() {
    while (!rest_.empty() && (is_blank(rest_[0]) || rest_[0] == ',' || rest_[0] == ';')) {
      take(rest_[0] == ';' ? rest_.find_first_of("\r\n") : 1);
    }
    return !rest_.empty();
  }

  bool skip(char letter) { return has_more() && rest_[0] == letter && !take(1).empty(); }

  std::string_view take_token() {
    has_more();
    const auto ends_token = [](char letter) {
      return is_blank(letter) || letter == ',' || letter == ':' || letter == ';' || letter == '{' ||
             letter == '}' || letter == '"';
    };
    return take(std::ranges::find_if(rest_, ends_token) - rest_.begin());
  }

  std::string_view take_until(char closing) {
    const std::size_t length = rest_.find(closing);
    if (length == std::string_view::npos) {
      fail("the file is cut short");
    }
    return take(length + 1).substr(0, length);
  }

  std::optional<Value> next_value() {
    if (skip('"')) {
      return Value{Value::quoted, take_until('"')};
    }
    const std::string_view before = rest_;
    const std::string_view token = take_token();
    if (token.empty() || skip(':')) {
      rest_ = before;
      return std::nullopt;
    }
    return token[0] == '*' && skip('{') ? Value{Value::list, take_until('}')}
                                        : Value{Value::word, token};
  }

  std::string_view whole_;
  std::string_view rest_;
  File &file_;
};

} // namespace

std::optional<double> Value::number() const {
  switch (type) {
  case 'B':
  case 'C':
  case 'Z':
    return load<std::uint8_t>(bytes);
  case 'Y':
    return load<std::int16_t>(bytes);
  case 'I':
    return load<std::int32_t>(bytes);
  case 'L':
    return static_cast<double>(load<std::int64_t>(bytes));
  case 'F':
    return load<float>(bytes);
  case 'D':
    return load<double>(bytes);
  default:
    return type == word ? to_real(bytes) : std::nullopt;
  }
}

std::optional<std::int64_t> Value::id() const {
  if (type == 'L' || type == 'I') {
    return type == 'L' ? load<std::int64_t>(bytes) : load<std::int32_t>(bytes);
  }
  if (const auto without_sign = util::parse_number<std::uint64_t>(bytes)) {
    return static_cast<std::int64_t>(*without_sign);
  }
  return util::parse_number<std::int64_t>(bytes);
}

const Record &Record::operator[](std::string_view child) const {
  static const Record none;
  const auto found = std::ranges::find(children, child, &Record::name);
  return found != children.end() ? *found : none;
}

File::File(const std::filesystem::path &path) : place_{path.string()} {
  is_text_ = util::read_file(path, binary_signature.size()) != binary_signature;
  if (is_text_) {
    const TextStart start(path);
    if (start.is_binary() || start.text.find("FBX") == std::string::npos) {
      fail("this is not an FBX file: it does not start as one");
    }
    bytes_ = util::to_utf8(util::read_file(path), place_);
    TextParser(bytes_, *this).read_children(root_, 0);
    version_ = root_["FBXHeaderExtension"]["FBXVersion"].value().number().value_or(0);
  } else {
    bytes_ = util::read_file(path);
    version_ = BinaryParser(bytes_, *this).parse(root_);
  }
  if (!(version_ >= 7000)) {
    fail("only FBX of 2011 or later can be read; export the file again");
  }
  budget_ = 0x1p30 + 200 * static_cast<double>(bytes_.size());
}

void File::fail(const std::string &cause) const {
  throw util::InputError(place_, cause);
}

void File::spend(std::size_t count, std::size_t bytes_each) {
  budget_ -= static_cast<double>(count) * static_cast<double>(bytes_each);
  if (budget_ < 0) {
    fail("the file asks for more than 1 GiB and 200 times its size, so it may be broken");
  }
}

std::vector<double> File::numbers(const Record &record) {
  const Value array = record.value();
  if (array.type == Value::list) {
    spend(array.bytes.size(), 1);
    return TextParser(array.bytes, *this).read_list(record.name);
  }
  if (bytes_of_type(item_type(array.type)) > 0) {
    return unpack(record);
  }
  // Some programs write an array as the record's own values.
  spend(record.values.size(), sizeof(double));
  std::vector<double> numbers;
  numbers.reserve(record.values.size());
  for (const Value &value : record.values) {
    numbers.push_back(value.number().value_or(0));
  }
  return numbers;
}

std::vector<double> File::unpack(const Record &record) {
  constexpr std::size_t best_compression = 1032;
  const Value array = record.value();
  const char type = item_type(array.type);
  const std::size_t each = bytes_of_type(type);
  const std::size_t count = load<std::uint32_t>(array.bytes);
  const bool is_compressed = load<std::uint32_t>(array.bytes.substr(4)) != 0 && count > 0;
  std::string_view items = array.bytes.substr(12);
  spend(count, sizeof(double));
  std::string inflated;
  if (is_compressed) {
    inflated.resize(std::min(count * each, best_compression * items.size()));
    uLongf size = inflated.size();
    const int result = ::uncompress(reinterpret_cast<Bytef *>(inflated.data()), &size,
                                    reinterpret_cast<const Bytef *>(items.data()), items.size());
    items = {inflated.data(), result == Z_OK ? size : 0};
  }
  if (items.size() < count * each) {
    fail(fmt::format("the file is broken: {} lacks some of its numbers", shown(record.name)));
  }
  std::vector<double> numbers(count);
  for (std::size_t i = 0; i < count; i++) {
    numbers[i] = Value{type, items.substr(i * each, each)}.number().value_or(0);
  }
  return numbers;
}

} // namespace tandem::scene::fbx
