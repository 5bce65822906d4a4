// What an image file says of how much of its frame it holds.
#pragma once

#include "render/output/image_file.h"

namespace tandem::render {

// Such as "region 0,0,64,64 samples 0:16". Empty for neither.
std::string describe_portion(const std::optional<tandem::Region> &region,
                             const std::optional<std::array<int, 2>> &sample_range);

// For an EXR's header, by name. There are none for a whole frame that is finished.
std::map<std::string, std::string> marks_of(const ImageContent &content);
// The same, for a format that has only a comment.
std::string marks_as_comment(const ImageContent &content);

// As describe_portion(), but nothing unless the file is a finished image that decodes to its end.
std::optional<std::string> finished_portion(const std::filesystem::path &path);

} // namespace tandem::render
