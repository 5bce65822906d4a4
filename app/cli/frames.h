// Lists of frames, and the names of their files.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace tandem::cli {

inline constexpr int max_frames = 1000000;

// Such as "1-240", "1-240x2" or "1,5,10-12". Each comes once, in the order given. Throws
// UsageError.
std::vector<int> parse_frames(std::string_view text);
std::string describe_frames(std::span<const int> frames);

// Whether its last part has a run of '#'. A single one before a digit, as in take#2, is only text.
bool is_frame_pattern(const std::string &path);
// The last such run becomes the number, with at least as many digits. A name with none gets
// ".####" before its extension.
std::string file_of_frame(const std::string &path, int frame);

} // namespace tandem::cli
