// Animations as FBX has them: layers of curves, one for each number of a property.
#pragma once

#include "scene/import/fbx/curve.h"

namespace tandem::scene::fbx {

class Take {
public:
  // For each node of curves, the properties that it drives.
  using Driven = std::multimap<const Element *, std::pair<const Element *, std::string_view>>;

  Take(Document &document, const Element &stack, const Driven &driven);

  [[nodiscard]] const std::string &name() const { return name_; }
  [[nodiscard]] bool drives(const Element &element, std::string_view property) const {
    return channels_.contains({&element, property});
  }
  // `still` has the numbers that no curve drives.
  [[nodiscard]] Point at(const Element &element, std::string_view property, Point still,
                         float time) const;
  // As Curve's.
  void add_times(const Element &element, std::string_view property, bool is_bent,
                 std::vector<float> &times) const;
  // Sorts them, and keeps them within the take.
  void tidy(std::vector<float> &times) const;

private:
  using Property = std::pair<const Element *, std::string_view>;
  struct Channel {
    const Element *layer;
    std::array<Curve, 3> curves;
  };

  [[nodiscard]] Channel read_channel(const Element &layer, const Element &node) const;
  void add_channel(const Property &property, Channel channel);
  [[nodiscard]] double weight_of(const Element &layer, float time) const;

  Document *document_;
  std::string name_;
  Clock clock_;
  const Element *base_layer_ = nullptr;
  std::map<Property, std::vector<Channel>> channels_; // The lowest layer's comes first.
};

std::vector<Take> read_takes(Document &document);

} // namespace tandem::scene::fbx
