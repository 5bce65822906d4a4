// What a render gives: the image and its passes.
#pragma once

#include <tandem/export.h>
#include <tandem/image.h>
#include <tandem/log.h>

#include <array>
#include <memory>
#include <optional>
#include <span>

namespace tandem {

// In pixels, from the image's top left.
struct Region {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

struct PassInfo {
  std::string name;     // As SessionOptions::passes has it, such as "diffuse_color" or "aov:rust".
  std::string title;    // Blender's name for it.
  std::string channels; // A letter for each, such as "XYZ".
};

// All that SessionOptions::passes may hold, besides "aov:NAME" and "light_group:NAME".
TANDEM_API std::vector<std::string> pass_names();

// Does not change when the session goes on. Copies are cheap, and any number of threads may use the
// const functions.
class Picture {
public:
  // Adds up the EXR files of renders with a sample range, or checkpoints. Throws a FileError that
  // names those that overlap or do not match, and the samples that are missing. If it is told
  // to allow that, the picture is unfinished.
  TANDEM_API static Picture merge(const std::vector<std::filesystem::path> &parts,
                                  bool allow_missing = false, const LogCallback &log = {});

  // Whether the file is an image that can be read to its end, and not one of an unfinished picture.
  TANDEM_API static bool is_finished_file(const std::filesystem::path &path);
  // And not of some other region or sample range than these.
  TANDEM_API static bool is_finished_file(const std::filesystem::path &path,
                                          const std::optional<Region> &region,
                                          const std::optional<std::array<int, 2>> &sample_range);

  // Throws an Error that says how to get Open Image Denoise, unless it works here.
  TANDEM_API static void check_denoiser();

  [[nodiscard]] TANDEM_API Region region() const;
  [[nodiscard]] TANDEM_API double mean_samples() const;
  // What Session::revision() was for the scene and options that this shows.
  [[nodiscard]] TANDEM_API std::uint64_t revision() const;
  // The first is "combined".
  [[nodiscard]] TANDEM_API std::vector<PassInfo> passes() const;
  // A record: "width", "height", "samples", "finished", "revision", and "passes", with the channels
  // of each by name.
  [[nodiscard]] TANDEM_API Value describe() const;
  // Rows from the top down, with the channels of a pixel together. Throws UsageError if there is no
  // such pass, or `values` is not of its size.
  TANDEM_API void read(const std::string &pass, std::span<float> values) const;
  [[nodiscard]] TANDEM_API Image image() const;

  // With Open Image Denoise, in a process of its own: on one of the session's GPUs if it can, and
  // else on the CPU. `should_stop` is called often; once it returns true, the picture stays noisy
  // and counts as unfinished. Throws as check_denoiser() does.
  [[nodiscard]] TANDEM_API Picture denoised(int threads = 0, const LogCallback &log = {},
                                            const std::function<bool()> &should_stop = {}) const;

  // Whether its scene's file asks for denoised(), as an export from Blender may. Never for a part.
  [[nodiscard]] TANDEM_API bool wants_denoising() const;

  // Not if the render was cancelled, or is still going on. Its files say so.
  [[nodiscard]] TANDEM_API bool is_finished() const;
  [[nodiscard]] TANDEM_API Picture unfinished() const;

  // As Image::write(); an EXR also gets the passes, and with a sample range what merge() needs.
  // Unless the options name a display, view or look, the view is that of the scene's file, if it
  // has one. Throws UsageError rather than replace a file that the scene reads; and, unless the
  // session is interactive, FileError rather than replace a finished image with an unfinished one.
  TANDEM_API void write(const std::filesystem::path &path, const OutputOptions &options = {}) const;

  struct Data;
  explicit Picture(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

private:
  std::shared_ptr<const Data> data_;
};

} // namespace tandem
