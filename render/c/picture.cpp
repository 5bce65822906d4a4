#include "handles.h"

using namespace tandem;
using namespace tandem::c;

tandem_status tandem_picture_copy(const tandem_picture *picture, tandem_picture **copy) {
  return guarded([&] {
    *given(copy) = nullptr;
    *copy = handle_for(*held_by(picture));
  });
}

tandem_status tandem_picture_denoise(const tandem_picture *picture, tandem_picture **denoised) {
  return guarded([&] {
    *given(denoised) = nullptr;
    *denoised = handle_for(held_by(picture)->denoised());
  });
}

tandem_status tandem_picture_free(tandem_picture *picture) {
  return guarded([&] { held_by(picture, true); });
}

tandem_status tandem_picture_size(const tandem_picture *picture, int *width, int *height) {
  return guarded([&] {
    const Region region = held_by(picture)->region();
    *given(width) = region.width;
    *given(height) = region.height;
  });
}

tandem_status tandem_picture_info(const tandem_picture *picture, const char **json) {
  return guarded([&] { give_text(held_by(picture)->describe().to_json(), json); });
}

tandem_status tandem_picture_read(const tandem_picture *picture, const char *pass, float *values,
                                  size_t count) {
  return guarded([&] { held_by(picture)->read(given(pass), {given(values), count}); });
}

tandem_status tandem_picture_display(const tandem_picture *picture, const char *options,
                                     unsigned char *bytes, size_t count) {
  return guarded([&] {
    const std::vector<std::uint8_t> shown =
        held_by(picture)->image().to_display(options_of<OutputOptions>(options));
    if (count != shown.size()) {
      throw UsageError("the picture has " + std::to_string(shown.size()) + " bytes, not " +
                       std::to_string(count));
    }
    std::copy(shown.begin(), shown.end(), given(bytes));
  });
}

tandem_status tandem_picture_write(const tandem_picture *picture, const char *path,
                                   const char *options) {
  return guarded([&] { held_by(picture)->write(given(path), options_of<OutputOptions>(options)); });
}
