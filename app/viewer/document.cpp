#include "document.h"

#include "../os/paths.h"
#include "cli/arguments.h"

#include <tandem/error.h>

#include <utility>

namespace tandem::viewer {
namespace {

constexpr std::chrono::milliseconds tick(100);

bool is_same_file(const std::filesystem::path &a, const std::filesystem::path &b) {
  std::error_code ignored;
  return std::filesystem::equivalent(os::system_path(a), os::system_path(b), ignored);
}

} // namespace

Document::Document(LoadOptions load, SessionOptions options, std::function<void()> wake)
    : load_(std::move(load)), options_(std::move(options)), wake_(std::move(wake)) {
  options_.interactive = true;
  options_.progress = [this](const Progress &progress) {
    const std::scoped_lock lock(mutex_);
    status_.progress = progress;
  };
  options_.ended = [log = options_.log](bool, const std::string &error) {
    if (!error.empty()) {
      log(LogLevel::Warning, error);
    }
  };
  listing_ = std::async(std::launch::async, [this, device = options_.device] {
    const std::vector<DeviceDescription> devices = list_devices(device);
    tell([&](News &news) { news.device_list = devices; });
  });
  thread_ = std::jthread([this](const std::stop_token &stop) { work(stop); });
}

void Document::post(const std::string &key, Task task) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(tasks_, [&](const auto &waiting) { return !key.empty() && waiting.first == key; });
  tasks_.emplace_back(key, std::move(task));
  has_tasks_.notify_all();
}

void Document::tell(const std::function<void(News &)> &add) {
  const std::scoped_lock lock(mutex_);
  add(news_);
  wake_();
}

void Document::open(const std::string &file) {
  const std::scoped_lock lock(mutex_);
  status_.loading = wanted_file_ = file;
  has_tasks_.notify_all();
}

void Document::restage(const Staging &staging) {
  const std::scoped_lock lock(mutex_);
  wanted_staging_ = staging;
}

void Document::set_frame(double frame) {
  post("frame", [=, this](Session &session) {
    session.set_frame(frame);
    staging_.frame = frame;
    Value camera;
    session.inspect([&](const Scene &scene) { camera = scene.get("camera"); });
    tell([&](News &news) { news.camera = camera; });
  });
}

void Document::set(const std::string &path, const Value &value) {
  {
    const std::scoped_lock lock(mutex_);
    edits_[path] = value;
  }
  post(path,
       [=](Session &session) { session.edit([&](Scene &scene) { scene.set(path, value); }); });
}

void Document::set_options(const std::function<void(SessionOptions &)> &change) {
  post("", [=](Session &session) { session.edit_options(change); });
}

void Document::set_paused(bool is_paused) {
  post("pause", [=](Session &session) { is_paused ? session.pause() : session.resume(); });
}

void Document::tell_selected(Session &session, const Item &item, int shader) {
  Selected selected = {item};
  session.inspect([&](const Scene &scene) {
    selected.bounds = item.is_light ? Box() : scene.bounds(item.index);
    selected.sections = sections_of(scene, item, shader);
  });
  tell([&](News &news) { news.selected.emplace(std::move(selected)); });
}

void Document::select(const Item &item) {
  post("select", [=, this](Session &session) { tell_selected(session, item, -1); });
}

void Document::measure(int object) {
  post("measure", [=, this](Session &session) {
    Box bounds;
    session.inspect([&](const Scene &scene) { bounds = scene.bounds(object); });
    tell([&](News &news) { news.bounds.emplace(object, bounds); });
  });
}

void Document::select_at(double x, double y) {
  post("select", [=, this](Session &session) {
    if (const std::optional<Pick> pick = session.pick(x, y)) {
      Item item;
      session.inspect([&](const Scene &scene) { item = object_item(scene, pick->object); });
      tell_selected(session, item, pick->shader);
    } else {
      tell([](News &news) { news.selected.emplace(); });
    }
  });
}

void Document::find_pivot_at(double x, double y) {
  post("pivot", [=, this](Session &session) {
    if (const std::optional<Pick> pick = session.pick(x, y)) {
      tell([&](News &news) { news.pivot = pick->position; });
    }
  });
}

void Document::save(const std::string &file, const std::function<void(Session &)> &write) {
  saves_++;
  const std::shared_ptr<void> counted(nullptr, [this](void *) { saves_--; });
  post("", [=, this, counted = counted](Session &session) {
    write(session);
    options_.log(LogLevel::Info, "saved " + file);
    for (auto &[watched, stamp] : stamps_) {
      stamp = is_same_file(watched, file) ? os::time_of_writing(file) : stamp;
    }
  });
}

void Document::save_image(const std::string &file, const Look &look) {
  save(file, [=](Session &session) {
    Image::check_writable(file, look.output);
    session.inspect([&](const Scene &scene) { scene.check_outputs({file}); });
    const Picture picture = look.denoise ? session.picture().denoised() : session.picture();
    OutputOptions output = look.output;
    if (cli::is_exr(file)) {
      picture.write(file, output);
    } else if (look.pass == "combined") {
      // The view on the screen, whatever the scene's own is.
      output.view = output.view.empty() ? output.views().front() : output.view;
      picture.write(file, output);
    } else {
      image_for(picture, look, output).write(file, output);
    }
  });
}

void Document::save_scene(const std::string &file, const Value &size,
                          const std::function<void()> &saved) {
  save(file, [=, this](Session &session) {
    Scene copy;
    session.inspect([&](const Scene &scene) { copy = scene.copy(); });
    copy.set("camera", size);
    copy.save(file, options_.log);
    saved();
  });
}

void Document::wait_for_saves() {
  while (saves_ > 0) {
    std::this_thread::sleep_for(tick);
  }
}

News Document::take_news() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(news_, {});
}

Status Document::status() {
  const std::scoped_lock lock(mutex_);
  return status_;
}

void Document::work(const std::stop_token &stop) {
  auto next_look = std::chrono::steady_clock::now();
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    has_tasks_.wait_for(lock, stop, loading_.valid() ? tick / 10 : tick, [&] {
      return session_ ? !tasks_.empty() : !wanted_file_.empty() && !loading_.valid();
    });
    Task task;
    if (session_ && !tasks_.empty()) {
      task = std::move(tasks_.front().second);
      tasks_.pop_front();
    }
    lock.unlock();
    try {
      if (task && session_) {
        task(*session_);
      }
      if (const auto now = std::chrono::steady_clock::now();
          now >= next_look || !session_ || loading_.valid()) {
        next_look = now + 2 * tick;
        look_after_files();
        look_at_devices();
      }
    } catch (const std::exception &error) {
      options_.log(LogLevel::Warning, error.what());
    }
  }
}

void Document::look_at_devices() {
  if (session_) {
    std::vector<DeviceStatus> devices = session_->devices();
    const std::scoped_lock lock(mutex_);
    status_.devices = std::move(devices);
  }
}

void Document::look_after_files() {
  if (loading_.valid()) {
    if (loading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      return;
    }
    const std::shared_ptr<void> at_end(nullptr, [&](void *) {
      const std::scoped_lock lock(mutex_);
      status_.loading = wanted_file_;
    });
    try {
      take_in(loading_.get(), loading_file_);
    } catch (const Error &error) {
      tell([&](News &news) { news.staging = staging_; });
      throw Error(error.what() + std::string(session_ ? "; the scene stays as it was" : ""));
    }
    return;
  }
  Stamps now = stamps_;
  for (auto &[file, stamp] : now) {
    stamp = os::time_of_writing(file);
  }
  // A file that is being written is left until it rests.
  const bool has_changed = now != stamps_ && now == last_seen_;
  last_seen_ = now;
  const std::scoped_lock lock(mutex_);
  loading_file_ = !wanted_file_.empty()            ? std::exchange(wanted_file_, {})
                  : has_changed || wanted_staging_ ? file_
                                                   : "";
  if (!loading_file_.empty()) {
    loading_file_ = is_same_file(loading_file_, file_) ? file_ : loading_file_;
    is_restaging_ = wanted_staging_ && loading_file_ == file_;
    only_others_changed_ =
        (has_changed || is_restaging_) && now[file_] == stamps_[file_] && loading_file_ == file_;
    stamps_ = now;
    if (!session_) {
      file_ = loading_file_;
      stamps_ = {{file_, os::time_of_writing(file_)}};
    }
    status_.loading = loading_file_;
    // What to take from the first file means nothing to another.
    LoadOptions load = loading_file_ == file_ ? load_ : LoadOptions();
    const Staging staging = std::exchange(wanted_staging_, std::nullopt).value_or(staging_);
    loading_staging_ = loading_file_ == file_ ? staging : staging.for_another_file();
    loading_staging_.apply_to(load);
    loading_ = std::async(std::launch::async, [file = loading_file_, load, log = options_.log] {
      return Scene::load(file, log, load);
    });
  }
}

// What a stage adds comes after the file's own, so only that can differ.
std::vector<std::string> Document::paths_replaced_in(const Scene &scene, const Record &edits) {
  std::vector<std::string> paths = {"shaders/1/"};
  if (loading_staging_.camera != staging_.camera) {
    paths.emplace_back("camera/");
  }
  for (const auto &[path, value] : edits) {
    const std::string list = path.substr(0, path.find('/'));
    if (session_ && (list == "objects" || list == "lights" || list == "shaders")) {
      const std::string item = path.substr(0, path.find('/', list.size() + 1) + 1);
      Value name;
      session_->inspect([&](const Scene &old) { name = old.get(item + "name"); });
      if (std::stoi(item.substr(list.size() + 1)) >= scene.count(list) ||
          scene.get(item + "name") != name) {
        paths.push_back(item);
      }
    }
  }
  return paths;
}

void Document::take_in(Scene scene, const std::string &file) {
  Opened opened = {file, session_ && file == file_,
                   session_ && is_restaging_ && only_others_changed_};
  if (session_) {
    // Some faults show only on compiling.
    static_cast<void>(scene.info());
  }
  load_ = file == file_ ? load_ : LoadOptions();
  stamps_ = std::exchange(file_, file) == file ? stamps_ : Stamps();
  for (const std::filesystem::path &source : scene.files()) {
    stamps_.try_emplace(source, os::time_of_writing(source));
  }
  std::unique_lock lock(mutex_);
  const Record before = edits_;
  lock.unlock();
  opened.keeps_all_edits = opened.is_restaged || (opened.is_reloaded && only_others_changed_ &&
                                                  items_of(scene).size() == item_count_);
  if (is_restaging_) {
    opened.replaced = paths_replaced_in(scene, opened.is_restaged ? before : Record());
  }
  opened.staging = staging_ = loading_staging_;
  lock.lock();
  std::erase_if(edits_, [&](const auto &edit) { return !opened.keeps(edit.first); });
  const Record edits = edits_;
  lock.unlock();
  // An automatic camera frames the scene anew, for the part of the window that the picture has.
  if (const auto size = edits.find("camera"); size != edits.end()) {
    scene.set_size(size->second["width"].integer(), size->second["height"].integer());
  }
  for (const auto &[path, value] : edits) {
    scene.set(path, value);
  }
  for (int i = 0; i < scene.count("cameras"); i++) {
    opened.cameras.push_back(scene.get("cameras/" + std::to_string(i) + "/name").text());
  }
  const Value animations = scene.get("animations");
  for (const Value &animation : animations.list()) {
    opened.animations.push_back({animation["name"].text(), animation["seconds"].number()});
  }
  opened.frames_per_second = scene.get("setup/frames_per_second").number();
  opened.samples = scene.samples();
  opened.camera = scene.get("camera");
  opened.bounds = scene.bounds();
  opened.items = items_of(scene);
  item_count_ = opened.items.size();
  opened.world = world_sections(scene);
  opened.lens = camera_sections(scene);
  opened.sampling = render_sections(scene);
  if (session_) {
    session_->edit([&](Scene &held) { held = std::move(scene); });
  } else {
    session_.emplace(std::move(scene), options_).start();
  }
  tell([&](News &news) { news = {std::move(opened), {}, {}, news.device_list}; });
}

} // namespace tandem::viewer
