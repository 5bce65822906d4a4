// The objects of an FBX file, their properties, and the connections between them.
#pragma once

#include "scene/import/far_models.h"
#include "scene/import/fbx/records.h"

#include <map>

namespace tandem::scene::fbx {

using Properties = std::map<std::string_view, const Record *>;

struct Element {
  struct Input {
    const Element *element;
    std::string_view property; // Empty if it is connected to the whole.
  };

  // These fall back on the file's template. A single number fills all three.
  [[nodiscard]] std::optional<Point> vector(std::string_view property) const;
  [[nodiscard]] double number(std::string_view property, double usual) const;
  [[nodiscard]] std::string_view text(std::string_view property) const;

  // What is connected to the whole of it, in the file's order. An empty `of_type` takes any.
  [[nodiscard]] std::vector<const Element *> parts(std::string_view of_kind,
                                                   std::string_view of_type = {}) const;

  const Record *record = nullptr;
  std::string_view kind; // Such as "Model".
  std::string_view type; // Such as "Mesh".
  std::string name;
  Properties properties;
  const Properties *defaults = nullptr;
  std::vector<Input> inputs;
};

enum class Exporter {
  Autodesk, // Any program that uses their SDK.
  Blender,  // From 2.80. It keeps roughness, metalness and watts in fields that mean other things.
  OldBlender,
  Other,
};

class Document : public File {
public:
  Document(const std::filesystem::path &path, util::Log &log);

  void warn(const std::string &message) const { log_.warn_once(place(), message); }
  [[nodiscard]] util::Log &log() const { return log_; }

  // In the file's order.
  [[nodiscard]] std::vector<const Element *> all(std::string_view kind) const;
  // The models at the top are connected to it. It has the file's settings as its properties.
  [[nodiscard]] const Element &top() const { return elements_.front(); }
  [[nodiscard]] Exporter exporter() const { return exporter_; }
  [[nodiscard]] bool is_from_blender() const {
    return exporter_ == Exporter::Blender || exporter_ == Exporter::OldBlender;
  }
  // From the file's to ours. It may mirror.
  [[nodiscard]] const Matrix &axes() const { return axes_; }
  // In the file's unit.
  [[nodiscard]] double metres() const { return metres_; }

private:
  [[nodiscard]] Properties read_properties(const Record &owner) const;
  void read_elements();
  void read_settings();

  util::Log &log_;
  std::map<std::pair<std::string_view, std::string_view>, Properties> templates_;
  std::vector<Element> elements_;
  Exporter exporter_ = Exporter::Other;
  Matrix axes_;
  double metres_ = 1;
};

} // namespace tandem::scene::fbx
