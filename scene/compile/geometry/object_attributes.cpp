#include "scene/compile/geometry/object_attributes.h"

#include "scene/compile/geometry/attributes.h"

#include <set>

namespace tandem::scene {
namespace {

std::span<const Attribute> attributes_of_instances(const EvaluatedScene &scene,
                                                   const Object &object) {
  return object.instances != NO_INDEX ? scene.instances[object.instances].attributes
                                      : std::span<const Attribute>();
}

std::vector<std::string> columns_for(const EvaluatedScene &scene,
                                     const std::vector<ShaderFacts> &shaders) {
  std::set<std::string_view> stored;
  for (const Object &object : scene.objects) {
    for (const auto &list :
         {attributes_of_instances(scene, object), std::span(object.attributes)}) {
      for (const Attribute &attribute : list) {
        stored.insert(attribute.name);
      }
    }
  }
  std::set<std::string> columns;
  for (const ShaderFacts &shader : shaders) {
    std::ranges::copy_if(
        shader.attributes, std::inserter(columns, columns.end()),
        [&](const std::string &name) { return stored.contains(attribute_stem(name)); });
  }
  return {columns.begin(), columns.end()};
}

// As the kernel's attribute_element().
kernel::float4 widened(const Attribute &attribute, std::size_t element) {
  const float *values = &attribute.values[element * attribute.width];
  const Index width = attribute.width;
  return {values[0], values[width > 1 ? 1 : 0],
          width == 1  ? values[0]
          : width > 2 ? values[2]
                      : 0,
          width > 3 ? values[3] : 1};
}

} // namespace

std::vector<Attribute> attributes_of_placement(const EvaluatedScene &scene, const Object &object,
                                               std::size_t instance) {
  std::vector<Attribute> constants;
  for (const Attribute &all : attributes_of_instances(scene, object)) {
    const float *first = &all.values[instance * all.width];
    constants.push_back({all.name, Domain::Constant, all.width, {first, first + all.width}});
  }
  constants.insert(constants.end(), object.attributes.begin(), object.attributes.end());
  return constants;
}

void ObjectAttributes::update(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                              kernel::FlatScene &flat) {
  if (std::vector<std::string> columns = columns_for(scene, shaders); columns != columns_) {
    columns_ = std::move(columns);
    revision_ = next_revision();
  }
  const std::size_t width = columns_.size();
  if (width * flat.first_objects.back() > std::numeric_limits<kernel::uint>::max()) {
    throw util::InputError({}, "the attributes of the scene's instances take more than 64 GiB");
  }
  flat.object_values.resize(width * flat.first_objects.back());
  flat.written.object_values.note_all();
  for (Index i = 0; i < scene.objects.size() && width > 0; i++) {
    const Object &object = scene.objects[i];
    const std::span<const Attribute> of_instances = attributes_of_instances(scene, object);
    Mesh holder;
    holder.attributes.assign(of_instances.begin(), of_instances.end());
    holder.attributes.insert(holder.attributes.end(), object.attributes.begin(),
                             object.attributes.end());
    const std::size_t first = flat.first_objects[i];
    for (std::size_t column = 0; column < width; column++) {
      const std::optional<Attribute> found =
          derive_attribute(holder, nullptr, columns_[column], false);
      const bool has_it = found && !found->values.empty();
      for (std::size_t row = first; row < flat.first_objects[i + 1]; row++) {
        flat.object_values[row * width + column] =
            has_it ? widened(*found, found->domain == Domain::Instance ? row - first : 0)
                   : kernel::float4{};
      }
    }
  }
}

std::optional<kernel::KernelAttributeBinding>
ObjectAttributes::binding_of(const std::string &name) const {
  const auto column = std::ranges::find(columns_, name);
  if (column == columns_.end()) {
    return std::nullopt;
  }
  return kernel::KernelAttributeBinding{kernel::ATTRIBUTE_PER_OBJECT,
                                        static_cast<kernel::uint>(columns_.size()),
                                        static_cast<kernel::uint>(column - columns_.begin())};
}

} // namespace tandem::scene
