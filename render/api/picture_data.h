// What a public Picture holds.
#pragma once

#include "render/output/image_file.h"
#include "util/file_stamp.h"

namespace tandem {

struct Picture::Data {
  std::shared_ptr<const render::Film> film;
  render::ImageContent content;
  std::uint64_t revision = 0;
  std::shared_ptr<const util::FileSet> inputs; // Null for a picture that was merged.
};

Picture make_picture(const std::shared_ptr<const render::Film> &film, bool is_part,
                     std::uint64_t revision = 0,
                     std::shared_ptr<const util::FileSet> inputs = nullptr);

} // namespace tandem
