#include "denoising.h"

namespace tandem::cli {

bool is_denoised_by_default(const Arguments &arguments) {
  return !arguments.denoise && !arguments.no_denoise && !is_exr(arguments.output) &&
         arguments.frames.empty() && arguments.checkpoint.empty() && !arguments.session.region &&
         !arguments.session.sample_range;
}

bool leaves_denoising_open(const Scene &scene) {
  return !scene.get("output/denoise").flag() && scene.count("output/view/table") == 0;
}

bool finds_denoiser(const LogCallback &log) {
  try {
    Picture::check_denoiser();
    return true;
  } catch (const Error &error) {
    log(LogLevel::Debug, std::string("the picture stays noisy: ") + error.what());
    return false;
  }
}

} // namespace tandem::cli
