// The scene that is open, and its session. All that may take time happens in other threads.
#pragma once

#include "developer.h"
#include "properties.h"
#include "staging.h"

#include <tandem/session.h>

#include <algorithm>
#include <deque>
#include <future>

namespace tandem::viewer {

struct Opened {
  std::string file;
  bool is_reloaded = false;
  bool is_restaged = false; // It was reloaded for that reason alone.
  Value camera;
  Box bounds;
  std::vector<Item> items;
  Sections world, lens, sampling;
  int samples = 0;
  Staging staging;
  std::vector<std::string> cameras;
  std::vector<AnimationInfo> animations;
  double frames_per_second = 24;
  bool keeps_all_edits = false;      // Only a texture, the staging or the like has changed.
  std::vector<std::string> replaced; // Even so, edits under these paths are lost.

  // An edit of "camera" itself is its size, which outlasts any file.
  [[nodiscard]] bool keeps(const std::string &edit) const {
    return std::ranges::none_of(replaced,
                                [&](const std::string &path) { return edit.starts_with(path); }) &&
           (keeps_all_edits || edit == "camera" || (is_reloaded && edit.starts_with("camera")));
  }
};

struct Selected {
  Item item;
  Box bounds; // Of an object.
  Sections sections;
};

// What has happened since the window last asked.
struct News {
  std::optional<Opened> opened;
  std::optional<std::optional<Selected>> selected;
  std::optional<std::array<double, 3>> pivot;
  std::optional<std::vector<DeviceDescription>> device_list;
  std::optional<std::pair<int, Box>> bounds; // With the object's index.
  std::optional<Value> camera;               // After a change of frame.
  std::optional<Staging> staging;            // The one in use, after another has failed.
};

struct Status {
  std::string loading; // The file, while it is.
  Progress progress;
  std::vector<DeviceStatus> devices;
};

// No function waits. Whatever fails is a warning in the options' log.
class Document {
public:
  Document(LoadOptions load, SessionOptions options, std::function<void()> wake);
  Document(const Document &) = delete;
  Document &operator=(const Document &) = delete;

  // If it cannot be read, the scene that is open stays. From then on it is read again whenever it
  // changes.
  void open(const std::string &file);

  void restage(const Staging &staging);
  void set_frame(double frame);
  void set(const std::string &path, const Value &value);
  void set_options(const std::function<void(SessionOptions &)> &change);
  void set_paused(bool is_paused);
  void select(const Item &item);
  void measure(int object);
  // From the picture's top left, 0 to 1.
  void select_at(double x, double y);
  void find_pivot_at(double x, double y);

  void save_image(const std::string &file, const Look &look);
  // `size` is a record for its camera. Another thread calls `saved` once it is.
  void save_scene(const std::string &file, const Value &size, const std::function<void()> &saved);
  // Until all that was asked to be saved is.
  void wait_for_saves();

  News take_news();
  Status status();

private:
  using Task = std::function<void(Session &)>;
  using Stamps = std::map<std::filesystem::path, std::filesystem::file_time_type>;

  // A task replaces a waiting one with the same key, unless that is empty.
  void post(const std::string &key, Task task);
  void tell(const std::function<void(News &)> &add);
  void tell_selected(Session &session, const Item &item, int shader);
  void save(const std::string &file, const std::function<void(Session &)> &write);

  void work(const std::stop_token &stop);
  void look_after_files();
  void look_at_devices();
  std::vector<std::string> paths_replaced_in(const Scene &scene, const Record &edits);
  void take_in(Scene scene, const std::string &file);

  LoadOptions load_;
  SessionOptions options_;
  std::function<void()> wake_;

  std::mutex mutex_;
  std::condition_variable_any has_tasks_;
  std::deque<std::pair<std::string, Task>> tasks_;
  std::string wanted_file_;
  std::optional<Staging> wanted_staging_;
  Record edits_;
  News news_;
  Status status_;
  std::atomic<int> saves_ = 0;

  // Of the thread.
  std::string file_;
  Stamps stamps_;
  Stamps last_seen_;
  bool only_others_changed_ = false;
  std::size_t item_count_ = 0;
  Staging staging_ = Staging::of(load_);
  std::string loading_file_;
  Staging loading_staging_;
  bool is_restaging_ = false;
  std::future<Scene> loading_;
  std::future<void> listing_;
  std::optional<Session> session_;
  std::jthread thread_;
};

} // namespace tandem::viewer
