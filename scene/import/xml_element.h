// Typed access to XML, with the file and line in every message.
#pragma once

#include "scene/model/matrix.h"
#include "util/file_finder.h"
#include "util/log.h"

#include <pugixml.hpp>

#include <filesystem>
#include <limits>
#include <map>
#include <set>
#include <span>

namespace tandem::scene {

class XmlFile {
public:
  // Throws util::InputError if the file cannot be read or is not well formed.
  XmlFile(const std::filesystem::path &path, util::FileFinder &finder);

  [[nodiscard]] const std::filesystem::path &path() const { return path_; }
  [[nodiscard]] pugi::xml_node document() const { return document_; }
  // Of a character of the parsed document.
  [[nodiscard]] std::size_t offset_of(const char *character) const {
    return static_cast<std::size_t>(character - text_.data());
  }
  [[nodiscard]] util::Place place_of(const char *character) const;
  // The file that this one means by a name, or where it should have been.
  [[nodiscard]] const std::filesystem::path &resolve(const std::string &name) const;

private:
  std::filesystem::path path_;
  util::FileFinder *finder_;
  mutable std::map<std::string, std::filesystem::path> resolved_;
  std::string text_; // Parsed in place.
  std::vector<std::size_t> line_ends_;
  pugi::xml_document document_;
};

// An attribute that Tandem does not act on, and the value at which that changes nothing. With no
// such value, every use is reported.
struct IdleAttribute {
  const char *name;
  const char *harmless_value = nullptr;
};

// Keeps track of which attributes were read, so that finish() can report the others.
class XmlElement {
public:
  XmlElement(const XmlFile &file, pugi::xml_node node, util::Log &log);

  [[nodiscard]] std::string_view name() const { return node_.name(); }
  [[nodiscard]] util::Place place() const { return file_->place_of(node_.name()); }
  [[nodiscard]] std::size_t offset() const { return file_->offset_of(node_.name()); }
  [[nodiscard]] bool has(const char *attribute) const {
    return !node_.attribute(attribute).empty();
  }
  [[nodiscard]] std::vector<XmlElement> children() const;
  // Relative to the file that holds the element.
  [[nodiscard]] const std::filesystem::path &resolve(const std::string &name) const;

  // Each leaves `value` as it is, and returns false, if the attribute is absent.
  bool read(const char *attribute, std::string &value);
  bool read(const char *attribute, bool &value);
  bool read(const char *attribute, int &value, int least = std::numeric_limits<int>::min(),
            int most = std::numeric_limits<int>::max());
  bool read(const char *attribute, float &value,
            float least = std::numeric_limits<float>::lowest());
  bool read(const char *attribute, Vector3 &value);
  bool read(const char *attribute, std::vector<float> &values);
  bool read(const char *attribute, std::vector<int> &values);
  // These may be NaN or infinite.
  bool read_any_numbers(const char *attribute, std::vector<float> &values);
  // Exactly values.size() numbers.
  bool read_exactly(const char *attribute, std::span<float> values);
  // The position of the attribute's value among `choices`.
  std::optional<std::size_t> read_choice(const char *attribute,
                                         const std::vector<std::string> &choices);

  std::string require_text(const char *attribute);
  // For attributes that do not change the picture, or only along with one that is reported.
  void accept(std::initializer_list<const char *> attributes);
  void report_unsupported(std::initializer_list<IdleAttribute> attributes);
  // Warns about the attributes that nothing asked for.
  void finish() const;
  // The same, and about any children.
  void finish_leaf() const;

  void note(const std::string &message) const { log_->info_once(place(), message); }
  void warn(const std::string &message) const { log_->warn_once(place(), message); }
  [[noreturn]] void fail(const std::string &cause) const;
  [[noreturn]] void fail_at(const char *attribute, const std::string &cause) const;

private:
  const char *take(const char *attribute);
  template <class Number>
  bool read_numbers(const char *attribute, std::vector<Number> &values, bool only_finite = true);

  const XmlFile *file_;
  pugi::xml_node node_;
  util::Log *log_;
  std::set<std::string, std::less<>> taken_;
};

} // namespace tandem::scene
