#include "scene/import/xml_element.h"

#include "util/encoding.h"
#include "util/files.h"
#include "util/os/paths.h"
#include "util/text.h"

#include <fmt/format.h>

#include <cmath>

namespace tandem::scene {
namespace {

bool is_separator(char letter) {
  return letter == ' ' || letter == ',' || letter == '\n' || letter == '\t' || letter == '\r';
}

// Files written on Windows separate folders with backslashes.
std::string with_slashes(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  return name;
}

// A tiled image's name is a pattern, so one of the first row of its tiles is looked for instead.
std::optional<std::filesystem::path> find_tiled(util::FileFinder &finder,
                                                const std::filesystem::path &folder,
                                                const std::string &pattern) {
  const bool is_udim = pattern.find("<UDIM>") != std::string::npos;
  const std::string token = is_udim ? "<UDIM>" : "<UVTILE>";
  const std::size_t start = pattern.find(token);
  for (int column = 1; column <= 10 && start != std::string::npos; column++) {
    const std::string tile =
        is_udim ? std::to_string(1000 + column) : fmt::format("u{}_v1", column);
    const auto found = finder.find(folder, std::string(pattern).replace(start, token.size(), tile));
    const std::size_t place = found ? found->string().rfind(tile) : std::string::npos;
    if (place != std::string::npos) {
      return found->string().replace(place, tile.size(), token);
    }
  }
  return std::nullopt;
}

// Returns the end of the number, or null if there is none that fits.
const char *parse(const char *start, const char *end, int &number) {
  const auto result = std::from_chars(start, end, number);
  return result.ec == std::errc() ? result.ptr : nullptr;
}

const char *parse(const char *start, const char *end, float &number) {
  // Through a double, so that what is too small for a float is zero rather than an error.
  double wide = 0;
  const auto result = std::from_chars(start, end, wide);
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const bool overflows = std::abs(wide) > std::numeric_limits<float>::max();
  number = overflows ? infinity : static_cast<float>(wide);
  return result.ec == std::errc() ? result.ptr : nullptr;
}

std::string as_number_if_boolean(std::string_view text) {
  const std::string lower = util::lower_case(util::join(util::split(text, " \t\r\n"), " "));
  return lower == "true" ? "1" : lower == "false" ? "0" : lower;
}

bool same_value(std::string_view a, std::string_view b) {
  const auto first = util::parse_number<double>(as_number_if_boolean(a));
  const auto second = util::parse_number<double>(as_number_if_boolean(b));
  return first && second ? *first == *second : a == b;
}

// For the attributes that older files have.
std::string hint_for(std::string_view element, std::string_view key) {
  if (key == "type" && (element == "math" || element == "vector_math")) {
    return " (did you mean 'math_type'?)";
  }
  if (key == "type" && (element == "light" || element == "camera" || element == "mapping")) {
    return fmt::format(" (did you mean '{}_type'?)", element);
  }
  const bool places = key == "tfm" || key == "co" || key == "dir";
  return element == "light" && places ? " (put the light in a <transform>)" : "";
}

} // namespace

// pugixml could decode UTF-16 itself, but its offsets would then refer to a text that we cannot
// see.
XmlFile::XmlFile(const std::filesystem::path &path, util::FileFinder &finder)
    : path_(path), finder_(&finder), text_(util::to_utf8(util::read_file(path), {path.string()})) {
  const char line_end = text_.find('\n') == std::string::npos ? '\r' : '\n';
  for (auto end = text_.find(line_end); end != std::string::npos;
       end = text_.find(line_end, end + 1)) {
    line_ends_.push_back(end);
  }
  // White space in attributes is left alone, so that a bad number is still on its line.
  const unsigned options = pugi::parse_cdata | pugi::parse_escapes;
  const auto result =
      document_.load_buffer_inplace(text_.data(), text_.size(), options, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) {
    throw std::bad_alloc();
  }
  if (!result) {
    throw util::InputError(place_of(text_.data() + result.offset),
                           "not well-formed XML: " + util::lower_case(result.description()));
  }
}

util::Place XmlFile::place_of(const char *character) const {
  const auto later = std::lower_bound(line_ends_.begin(), line_ends_.end(), offset_of(character));
  return {path_.string(), static_cast<int>(later - line_ends_.begin()) + 1};
}

const std::filesystem::path &XmlFile::resolve(const std::string &name) const {
  const auto [entry, is_new] = resolved_.try_emplace(name);
  if (is_new) {
    const std::filesystem::path folder = path_.parent_path();
    auto found = find_tiled(*finder_, folder, name);
    found = found ? found : finder_->find(folder, name);
    entry->second = found.value_or(util::path_from(folder, with_slashes(name)));
  }
  return entry->second;
}

XmlElement::XmlElement(const XmlFile &file, pugi::xml_node node, util::Log &log)
    : file_(&file), node_(node), log_(&log) {}

std::vector<XmlElement> XmlElement::children() const {
  std::vector<XmlElement> elements;
  for (const pugi::xml_node child : node_.children()) {
    if (child.type() == pugi::node_element) {
      elements.emplace_back(*file_, child, *log_);
    } else {
      const std::string_view text = child.value();
      const std::size_t start = std::min(text.find_first_not_of(" \t\r\n"), text.size());
      log_->warn_once(file_->place_of(text.data() + start),
                      fmt::format("text inside <{}> is ignored", name()));
    }
  }
  return elements;
}

const std::filesystem::path &XmlElement::resolve(const std::string &name) const {
  const std::filesystem::path &path = file_->resolve(name);
  if (!path.string().ends_with(name) && !path.generic_string().ends_with(with_slashes(name))) {
    note(fmt::format("there is no file '{}'; {} is taken for it", name, path.string()));
  }
  return path;
}

const char *XmlElement::take(const char *attribute) {
  const pugi::xml_attribute found = node_.attribute(attribute);
  if (!found) {
    return nullptr;
  }
  taken_.emplace(attribute);
  return found.value();
}

template <class Number>
bool XmlElement::read_numbers(const char *attribute, std::vector<Number> &values,
                              bool only_finite) {
  const char *text = take(attribute);
  if (text == nullptr) {
    return false;
  }
  values.clear();
  const char *end = text + std::string_view(text).size();
  while ((text = std::find_if_not(text, end, is_separator)) != end) {
    const bool has_plus = text[0] == '+' && text[1] != '-';
    const char *after = parse(has_plus ? text + 1 : text, end, values.emplace_back());
    if (after == nullptr || (after != end && !is_separator(*after)) ||
        (only_finite && !std::isfinite(values.back()))) {
      const std::string_view word(text, std::find_if(text, end, is_separator));
      throw util::InputError(file_->place_of(text),
                             fmt::format("'{}' of <{}> has '{}', which is not a {} number",
                                         attribute, name(), word.substr(0, 40),
                                         std::is_integral_v<Number> ? "32-bit whole" : "finite"));
    }
    text = after;
  }
  return true;
}

bool XmlElement::read(const char *attribute, std::vector<float> &values) {
  return read_numbers(attribute, values);
}

bool XmlElement::read_any_numbers(const char *attribute, std::vector<float> &values) {
  return read_numbers(attribute, values, false);
}

bool XmlElement::read(const char *attribute, std::vector<int> &values) {
  return read_numbers(attribute, values);
}

bool XmlElement::read_exactly(const char *attribute, std::span<float> values) {
  std::vector<float> found;
  if (!read(attribute, found)) {
    return false;
  }
  if (found.size() != values.size()) {
    fail_at(attribute, fmt::format("needs {} number{}, but has {}", values.size(),
                                   values.size() == 1 ? "" : "s", found.size()));
  }
  std::copy(found.begin(), found.end(), values.begin());
  return true;
}

bool XmlElement::read(const char *attribute, float &value, float least) {
  const bool present = read_exactly(attribute, {&value, 1});
  if (present && value < least) {
    fail_at(attribute, fmt::format("is {}, but must be at least {}", value, least));
  }
  return present;
}

bool XmlElement::read(const char *attribute, Vector3 &value) {
  std::array<float, 3> numbers = {value.x, value.y, value.z};
  const bool present = read_exactly(attribute, numbers);
  value = {numbers[0], numbers[1], numbers[2]};
  return present;
}

bool XmlElement::read(const char *attribute, int &value, int least, int most) {
  std::vector<int> found;
  if (!read(attribute, found)) {
    return false;
  }
  if (found.size() != 1) {
    fail_at(attribute, fmt::format("needs 1 whole number, but has {}", found.size()));
  }
  if (found[0] < least || found[0] > most) {
    fail_at(attribute,
            fmt::format("is {}, but must be at {} {}", found[0],
                        found[0] < least ? "least" : "most", found[0] < least ? least : most));
  }
  value = found[0];
  return true;
}

bool XmlElement::read(const char *attribute, std::string &value) {
  const char *text = take(attribute);
  value = text != nullptr ? text : value;
  return text != nullptr;
}

bool XmlElement::read(const char *attribute, bool &value) {
  const char *text = take(attribute);
  if (text == nullptr) {
    return false;
  }
  const auto number = util::parse_number<int>(as_number_if_boolean(text));
  if (!number) {
    fail_at(attribute, fmt::format("is '{}', but must be true or false", text));
  }
  value = *number != 0;
  return true;
}

std::optional<std::size_t> XmlElement::read_choice(const char *attribute,
                                                   const std::vector<std::string> &choices) {
  const char *text = take(attribute);
  if (text == nullptr) {
    return std::nullopt;
  }
  const auto found = std::find(choices.begin(), choices.end(), util::lower_case(text));
  if (found == choices.end()) {
    fail_at(attribute,
            fmt::format("is '{}', but must be one of: {}", text, util::join(choices, ", ")));
  }
  return found - choices.begin();
}

std::string XmlElement::require_text(const char *attribute) {
  std::string text;
  if (!read(attribute, text)) {
    fail(fmt::format("<{}> needs the attribute '{}'", name(), attribute));
  }
  return text;
}

void XmlElement::accept(std::initializer_list<const char *> attributes) {
  for (const char *attribute : attributes) {
    take(attribute);
  }
}

void XmlElement::report_unsupported(std::initializer_list<IdleAttribute> attributes) {
  for (const IdleAttribute &attribute : attributes) {
    const char *text = take(attribute.name);
    const char *harmless = attribute.harmless_value;
    if (text != nullptr && (harmless == nullptr || !same_value(text, harmless))) {
      warn(fmt::format("{}=\"{:.40}\" of <{}> is not supported, and is ignored", attribute.name,
                       text, name()));
    }
  }
}

void XmlElement::finish() const {
  std::set<std::string_view> seen;
  for (const pugi::xml_attribute attribute : node_.attributes()) {
    const std::string_view key = attribute.name();
    if (!seen.insert(key).second) {
      fail_at(attribute.name(), "is given twice");
    }
    if (!taken_.contains(key)) {
      warn(fmt::format("<{}> has no attribute '{}'; it is ignored{}", name(), key,
                       hint_for(name(), key)));
    }
  }
}

void XmlElement::finish_leaf() const {
  finish();
  for (const XmlElement &child : children()) {
    child.warn(fmt::format("<{}> inside <{}> is ignored", child.name(), name()));
  }
}

void XmlElement::fail(const std::string &cause) const {
  throw util::InputError(place(), cause);
}

void XmlElement::fail_at(const char *attribute, const std::string &cause) const {
  throw util::InputError(has(attribute) ? file_->place_of(node_.attribute(attribute).name())
                                        : place(),
                         fmt::format("'{}' of <{}> {}", attribute, name(), cause));
}

} // namespace tandem::scene
