// Open Image Denoise, opened at run time. Its C interface is the same in all of version 2, so no
// header is needed to build. Failures are util::Error, after which nothing here may be used.
#pragma once

#include "render/denoise/job.h"
#include "util/error.h"
#include "util/os/library.h"

#include <optional>
#include <span>

namespace tandem::render {

class Oidn {
public:
  Oidn();

  DenoiseOutcome denoise(DenoiseJob &job, std::span<std::byte> planes);
  // Gives back the memory of the last job, on a GPU too.
  void free_filter();

private:
  // What a filter was made for.
  struct Use {
    DenoiseShape shape;
    void *device = nullptr;
    const std::byte *planes = nullptr; // On the CPU, which works on them in place.

    bool operator==(const Use &) const = default;
  };

  template <class Result = void, class... Arguments>
  Result call(const char *name, Arguments... arguments) const {
    void *function = library_.find(name);
    if (function == nullptr) {
      throw util::Error(std::string("this is not Open Image Denoise 2: it lacks ") + name);
    }
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  }

  // Returns false if the work was given up.
  bool check(void *device) const;
  [[nodiscard]] std::optional<int> find_gpu(const DenoiseJob &job) const;
  // Null if the job wants a GPU, and there is none.
  void *device_for(const DenoiseJob &job);
  void make_filter(const Use &use, std::span<std::byte> planes);
  void set_image(const char *name, std::size_t plane) const;

  util::SharedLibrary library_;
  void *cpu_ = nullptr;
  void *gpu_ = nullptr;
  void *filter_ = nullptr;
  void *buffer_ = nullptr;
  Use use_;
};

} // namespace tandem::render
