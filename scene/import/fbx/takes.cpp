#include "scene/import/fbx/takes.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene::fbx {
namespace {

// FBX 2019.5 brought a second clock. Files that keep to the first say so by a 127.
double ticks_a_second_in(const Document &document) {
  const Record &header = document.root()["FBXHeaderExtension"];
  const bool is_new = header["FBXHeaderVersion"].value().number() >= 1004 &&
                      header["OtherFlags"]["TCDefinition"].value().number().value_or(127) != 127;
  return is_new ? 141120000.0 : 46186158000.0;
}

// Old files have a take's span only in a list of its own.
Clock clock_of(Document &document, const Element &stack) {
  std::array span = {stack.number("LocalStart", 0), stack.number("LocalStop", 0)};
  const std::vector<Record> &listed = document.root()["Takes"].children;
  document.spend(listed.size(), 1);
  for (const Record &take : listed) {
    for (std::size_t end = 0;
         end < span.size() && take.text() == stack.name && stack.properties.empty(); end++) {
      span[end] = static_cast<double>(take["LocalTime"].value(end).id().value_or(0));
    }
  }
  const double rate = ticks_a_second_in(document);
  return {span[0], rate, static_cast<float>(std::max(span[1] - span[0], 0.0) / rate)};
}

// What a layer makes of the value below it.
double blended(const Element &layer, std::string_view property, double below, double own,
               double weight) {
  const double mode = layer.number("BlendMode", 0);
  if (mode != 0) {
    constexpr double hides_those_below = 1;
    return mode == hides_those_below ? own : std::lerp(below, own, weight);
  }
  if (property == "Visibility") {
    return weight > 0 ? own : below;
  }
  const bool multiplies =
      property == "Lcl Scaling" && layer.number("ScaleAccumulationMode", 0) == 0;
  return multiplies ? below * std::copysign(std::pow(std::abs(own), weight), own)
                    : below + weight * own;
}

} // namespace

Take::Take(Document &document, const Element &stack, const Driven &driven)
    : document_(&document), name_(stack.name), clock_(clock_of(document, stack)) {
  for (const Element *layer : stack.parts("AnimationLayer")) {
    base_layer_ = base_layer_ != nullptr ? base_layer_ : layer;
    if (layer->number("Mute", 0) != 0) {
      continue;
    }
    document.spend(layer->inputs.size(), sizeof(Channel));
    for (const auto &[node, property] : layer->inputs) {
      const auto [first, last] = driven.equal_range(node);
      for (auto use = first; use != last; ++use) {
        add_channel(use->second, read_channel(*layer, *node));
      }
    }
  }
}

// The node itself has the numbers that have no curve.
Take::Channel Take::read_channel(const Element &layer, const Element &node) const {
  document_->spend(node.inputs.size() + node.properties.size() + 1, sizeof(Channel));
  const auto index_of = [](std::string_view axis) {
    return axis == "d|Z" ? 2 : axis == "d|Y" ? 1 : 0;
  };
  Channel channel = {&layer};
  for (const auto &[axis, record] : node.properties) {
    if (const std::optional<Point> value = node.vector(axis); value && axis.starts_with("d|")) {
      channel.curves[index_of(axis)] = Curve((*value)[0]);
    }
  }
  for (const auto &[input, axis] : node.inputs) {
    if (Curve curve(*document_, *input, clock_); !curve.is_empty()) {
      channel.curves[index_of(axis)] = std::move(curve);
    }
  }
  return channel;
}

void Take::add_channel(const Property &property, Channel channel) {
  const auto &[element, name] = property;
  const bool varies = std::ranges::any_of(channel.curves, &Curve::varies);
  if (element->kind == "NodeAttribute" || element->kind == "Material" ||
      element->kind == "Texture") {
    if (varies) {
      document_->warn("changes of lenses, lamps and materials are not played");
    }
    return;
  }
  const Element &layer = *channel.layer;
  const auto turns = [](const Curve &curve) {
    return curve.varies() || (!curve.is_empty() && curve.at(0) != 0);
  };
  if (&layer != base_layer_ && name == "Lcl Rotation" &&
      std::ranges::any_of(channel.curves, turns) && channels_.contains(property) &&
      layer.number("BlendMode", 0) != 1 && layer.number("RotationAccumulationMode", 0) == 0) {
    document_->warn(
        "layers of rotation are mixed angle by angle, not as the file asks; merge them");
  }
  channels_[property].push_back(std::move(channel));
}

double Take::weight_of(const Element &layer, float time) const {
  const auto found = channels_.find({&layer, "Weight"});
  const Curve *curve = found != channels_.end() ? found->second[0].curves.data() : nullptr;
  const double percent =
      curve != nullptr && !curve->is_empty() ? curve->at(time) : layer.number("Weight", 100);
  return std::clamp(percent / 100, 0.0, 1.0);
}

Point Take::at(const Element &element, std::string_view property, Point still, float time) const {
  document_->spend(1, sizeof(float));
  const auto found = channels_.find({&element, property});
  if (found == channels_.end()) {
    return still;
  }
  document_->spend(found->second.size(), 1);
  for (const auto &[layer, curves] : found->second) {
    for (std::size_t i = 0; i < still.size(); i++) {
      if (!curves[i].is_empty()) {
        const double own = curves[i].at(time);
        still[i] = layer == base_layer_
                       ? own
                       : blended(*layer, property, still[i], own, weight_of(*layer, time));
      }
    }
  }
  return still;
}

void Take::add_times(const Element &element, std::string_view property, bool is_bent,
                     std::vector<float> &times) const {
  document_->spend(1, sizeof(float));
  const auto found = channels_.find({&element, property});
  if (found == channels_.end()) {
    return;
  }
  for (const auto &[layer, curves] : found->second) {
    const bool is_weighted = layer != base_layer_ && element.kind != "AnimationLayer";
    const std::size_t before = times.size();
    for (const Curve &curve : curves) {
      curve.add_times(is_bent, times);
    }
    document_->spend(times.size() - before + 1, sizeof(float));
    if (is_weighted) {
      add_times(*layer, "Weight", true, times);
    }
  }
}

void Take::tidy(std::vector<float> &times) const {
  for (float &time : times) {
    time = clock_.length > 0 ? std::clamp(time, 0.0f, clock_.length) : time;
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
}

std::vector<Take> read_takes(Document &document) {
  Take::Driven driven;
  for (const char *kind : {"Model", "Deformer", "Geometry", "AnimationLayer", "NodeAttribute",
                           "Material", "Texture"}) {
    for (const Element *element : document.all(kind)) {
      for (const auto &[input, property] : element->inputs) {
        if (input->kind == "AnimationCurveNode") {
          driven.emplace(input, std::pair(element, property));
        }
      }
    }
  }
  std::vector<Take> takes;
  for (const Element *stack : document.all("AnimationStack")) {
    takes.emplace_back(document, *stack, driven);
  }
  if (!driven.empty() && !document.all("Constraint").empty()) {
    document.warn("constraints are not played; export the animation baked");
  }
  return takes;
}

} // namespace tandem::scene::fbx
