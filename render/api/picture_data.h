// What a public Picture holds.
#pragma once

#include "render/output/image_file.h"

namespace tandem {

struct Picture::Data {
  std::shared_ptr<const render::Film> film;
  render::ImageContent content;
  std::uint64_t revision = 0;
};

Picture make_picture(const std::shared_ptr<const render::Film> &film, bool is_part,
                     std::uint64_t revision = 0);

} // namespace tandem
