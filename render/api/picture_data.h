// What a public Picture holds.
#pragma once

#include "render/output/image_file.h"
#include "render/session/frame.h"

namespace tandem {

struct Picture::Data {
  std::shared_ptr<const render::Film> film;
  render::ImageContent content;
  std::uint64_t revision = 0;
  bool is_live = false;
  std::shared_ptr<const util::FileSet> inputs; // Null for a picture that was merged.
  DeviceOptions devices;
  std::weak_ptr<Standby::State> standby;
};

Picture make_picture(const std::shared_ptr<const render::Film> &film,
                     const render::FramePlan &plan);

} // namespace tandem
