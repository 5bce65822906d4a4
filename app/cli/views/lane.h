// Renders one model after another to its folder, in one session, so that the devices and the
// environment stay. A GPU has several lanes, so it works while others read and write.
#pragma once

#include "../console.h"
#include "cameras.h"

namespace tandem::cli {

// The model is at fault, and the others can go on.
class BadModel : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

// Whether its folder is finished. Throws BadModel if that was with other settings.
bool is_finished(const ListedModel &model, const Arguments &arguments);

class Lane {
public:
  // `arguments` have their defaults filled in.
  Lane(const Arguments &arguments, SessionOptions options, Console &console);

  // Returns false if it was stopped. Anything thrown but BadModel would befall any model.
  bool render(const ListedModel &model, const std::function<bool()> &should_stop);
  // Those that gave samples to the last view.
  [[nodiscard]] std::string devices() const;

private:
  SessionOptions with_log(SessionOptions options);
  void log(LogLevel level, const std::string &message);
  bool render_group(const ListedModel &model, const std::string &group,
                    const std::function<bool()> &should_stop);
  void write_view(RenderedView view, const std::filesystem::path &stem);

  const Arguments &arguments_;
  Console &console_;
  std::mutex mutex_;
  std::string subject_;               // The model's file.
  std::vector<std::string> warnings_; // Since it was loaded.
  Session session_;
};

} // namespace tandem::cli
