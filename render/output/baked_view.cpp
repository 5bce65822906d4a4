#include "render/output/baked_view.h"

namespace tandem::render {

const scene::BakedView *baked_view_for(const ImageContent &content, const OutputOptions &options) {
  const bool applies = content.film != nullptr &&
                       !content.film->spec.finishing.view->table.empty() &&
                       (options.display + options.view + options.look).empty();
  return applies ? content.film->spec.finishing.view.get() : nullptr;
}

util::ColorTransform baked_transform(const scene::BakedView &view) {
  return [look_up = util::lookup_transform(view.table, view.side()),
          gain = view.scale * scene::BakedView::shaper_gain](std::span<float> pixels) {
    for (std::size_t i = 0; i < pixels.size(); i += 4) {
      for (float &value : pixels.subspan(i, 3)) {
        value =
            value > 0 ? std::min(std::log2(1 + gain * value) / scene::BakedView::stops, 1.0f) : 0;
      }
    }
    look_up(pixels);
  };
}

std::optional<util::ColorEncoding> baked_encoding(const scene::BakedView &view) {
  return view.name == "Raw" ? util::ColorEncoding{.transfer = util::Transfer::Power, .gamma = 1}
                            : named_encoding(view.display);
}

} // namespace tandem::render
