// 'merge'.
#include "commands.h"
#include "outputs.h"

#include <fmt/format.h>

namespace tandem::cli {

void merge(const Arguments &arguments, Console &console) {
  check_image(arguments.output, arguments.image);
  warn_of_unused_flags(arguments, console);
  for (const std::string &part : arguments.scenes) {
    refuse_same_file(arguments.output, part, "the image and a part");
  }
  if (arguments.denoise) {
    Picture::check_denoiser();
  }
  Picture picture = Picture::merge({arguments.scenes.begin(), arguments.scenes.end()},
                                   arguments.allow_missing, console.logger());
  if (!picture.is_finished()) {
    for (const std::string &part : arguments.scenes) {
      refuse_same_file(unfinished_name(arguments.output), part, "the image and a part");
    }
  }
  if (!is_exr(arguments.output) && picture.passes().size() > 1) {
    console.log(LogLevel::Warning, "the parts have passes, which only an .exr can hold");
  }
  if (arguments.denoise || (picture.wants_denoising() && !arguments.no_denoise)) {
    picture = picture.denoised(arguments.session.threads, console.logger());
  }
  const std::string file = write_picture(picture, arguments.output, arguments.image);
  console.log(LogLevel::Info,
              fmt::format("wrote {}: {}x{}, {:.6g} samples{}", file, picture.region().width,
                          picture.region().height, picture.mean_samples(),
                          picture.is_finished() ? "" : "; it is marked as unfinished"));
}

} // namespace tandem::cli
