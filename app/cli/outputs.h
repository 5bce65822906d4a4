// The files that a job writes: testing them before any work, and writing a picture so that nothing
// better is lost.
#pragma once

#include "shots.h"

namespace tandem::cli {

// As Image::check_writable(), but for what only the scene can tell.
void check_image(const std::string &image, const OutputOptions &options);

// Makes the folders of a sequence. Throws if two files are one, or any could not be written.
void prepare_files(const Arguments &arguments, std::span<const Shot> shots);

// Throws UsageError if any would replace a file that the scene reads.
void refuse_inputs(const Arguments &arguments, std::span<const Shot> shots, const Scene &scene);

// `roles` is such as "the image and the scene".
void refuse_same_file(const std::filesystem::path &a, const std::filesystem::path &b,
                      const char *roles);

// "a.unfinished.exr" for "a.exr".
std::string unfinished_name(const std::string &image);

// Returns where it went: an unfinished picture goes beside a finished image, not over it.
std::string write_picture(const Picture &picture, const std::string &image,
                          const OutputOptions &options);

} // namespace tandem::cli
