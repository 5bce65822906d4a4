// The attributes of objects and of single instances: a table with a row for each placement, and a
// column for each name that a shader asks for and that some object has.
#pragma once

#include "scene/compile/shaders/shaders.h"

#include <optional>

namespace tandem::scene {

// As constants, the instance's first.
std::vector<Attribute> attributes_of_placement(const EvaluatedScene &scene, const Object &object,
                                               std::size_t instance);

class ObjectAttributes {
public:
  // Writes object_values. flat.first_objects must be up to date.
  void update(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
              kernel::FlatScene &flat);

  [[nodiscard]] std::optional<kernel::KernelAttributeBinding>
  binding_of(const std::string &name) const;
  // Of the columns.
  [[nodiscard]] Revision revision() const { return revision_; }

private:
  std::vector<std::string> columns_;
  Revision revision_ = 0;
};

} // namespace tandem::scene
