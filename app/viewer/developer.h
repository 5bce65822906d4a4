// Turns pictures into what the screen shows, in a thread of its own.
#pragma once

#include <tandem/picture.h>

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

namespace tandem::viewer {

struct Look {
  OutputOptions output;
  std::string pass = "combined";
  bool denoise = false;
};

struct Print {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bytes;
  std::vector<float> depth; // If the picture has that pass.
};

// The pass that the look asks for. Changes `output` if that is data rather than light.
Image image_for(const Picture &picture, const Look &look, OutputOptions &output);

// Thread-safe. If it falls behind, it skips to the latest.
class Developer {
public:
  Developer(std::function<void()> has_print, LogCallback log);

  void set_picture(const Picture &picture);
  void set_look(const Look &look);
  std::optional<Print> take_print();

private:
  void work(const std::stop_token &stop);
  void develop(const Picture &picture, const Look &look, std::uint64_t restart,
               const std::stop_token &stop);
  void deliver(const Picture &picture, const Look &look);

  std::function<void()> has_print_;
  LogCallback log_;
  std::optional<std::uint64_t> denoised_restart_; // Of the thread.

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<Picture> picture_;
  double samples_ = 0;
  Look look_;
  bool has_news_ = false;
  std::atomic<std::uint64_t> restarts_ = 0;
  std::optional<Print> print_;
  std::jthread thread_;
};

} // namespace tandem::viewer
