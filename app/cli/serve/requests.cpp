#include "requests.h"

#include "fields.h"
#include "pixels.h"

#include <fmt/format.h>

namespace tandem::cli {
namespace {

constexpr int protocol_version = 1;

template <class Options> Options options_in(const Value &request, Options options = {}) {
  options.update(request["options"]);
  return options;
}

std::array<double, 3> point_of(const Value &value) {
  const std::vector<double> numbers = value.numbers();
  if (numbers.size() != 3) {
    throw UsageError(value.to_json() + " is not three numbers");
  }
  return {numbers[0], numbers[1], numbers[2]};
}

// Bytes that are not UTF-8, as in some files' names, would otherwise go into a payload.
Value as_text(const std::string &message) {
  return Value::from_json(Value(message).to_json());
}

bool is_set(const Value &value) {
  return !value.is_null() && value.flag();
}

const char *kind_of(const std::exception &error) {
  return dynamic_cast<const UsageError *>(&error) != nullptr    ? "usage"
         : dynamic_cast<const FileError *>(&error) != nullptr   ? "file"
         : dynamic_cast<const DeviceError *>(&error) != nullptr ? "device"
                                                                : "other";
}

// Of a record that has it, and in which it is a list.
List &list_in(Value &record, const std::string &field) {
  std::ignore = record[field].list();
  return std::get<List>(std::get<Record>(record.data()).at(field).data());
}

class Client {
public:
  Client(Connection &connection, SessionOptions defaults)
      : connection_(connection), defaults_(std::move(defaults)) {
    defaults_.reusable = true;
    defaults_.log = [this](LogLevel level, const std::string &message) {
      if (level != LogLevel::Debug) {
        connection_.send({{"event", level == LogLevel::Warning ? "warning" : "info"},
                          {"message", as_text(message)}});
      }
    };
    defaults_.progress = [this](const Progress &now) {
      connection_.send({{"event", "progress"},
                        {"fraction", now.fraction},
                        {"samples", now.samples},
                        {"total_samples", now.total_samples},
                        {"paths_per_second", now.paths_per_second},
                        {"seconds_left", now.seconds_left ? Value(*now.seconds_left) : Value()}});
    };
    defaults_.frame = [this](const Picture &picture) {
      connection_.send({{"event", "frame"}, {"picture", picture.describe()}});
    };
    defaults_.ended = [this](bool is_done, const std::string &error) {
      connection_.send({{"event", "ended"},
                        {"done", is_done},
                        {"error", error.empty() ? Value() : as_text(error)}});
    };
  }

  Value answer(Value &request) {
    check_fields(request);
    const std::string &verb = request["do"].text();
    Value result;
    if (verb == "hold") {
      std::ranges::move(list_in(request, "meshes"), std::back_inserter(held_meshes_));
    } else if (verb == "load" || verb == "new") {
      Scene scene = verb == "new" ? Scene() : load(request);
      edit([&](Scene &held) { held = std::move(scene); });
    } else if (verb == "save" && !request["scene"].is_null()) {
      save_scene(request["scene"], request["path"].text(), defaults_.log);
    } else if (verb == "set" || verb == "add" || verb == "remove" || verb == "look_at" ||
               verb == "stage" || verb == "edit") {
      edit([&](Scene &scene) { result = apply(request, scene); });
    } else if (verb == "get" || verb == "count" || verb == "info" || verb == "save") {
      const auto look = [&](const Scene &scene) { result = look_up(request, scene); };
      session_ ? session_->inspect(look) : look(scene_);
    } else if (verb == "nodes") {
      result = node_types();
    } else if (verb == "list_devices") {
      result = Value::from_json(to_json(list_devices(defaults_.device, defaults_.log)));
    } else if (verb == "prepare") {
      result = prepare(request);
    } else if (verb == "reset") {
      reset();
    } else if (verb == "start") {
      start(request);
    } else if (verb != "quit") {
      result = ask_session(request);
    }
    return result;
  }

  void send_hello() {
    connection_.send({{"event", "hello"},
                      {"protocol", protocol_version},
                      {"version", version()},
                      {"first_slot", pixels_.path_of_first_slot()}});
  }

  void send_reply(Record &reply) {
    pixels_.describe(reply);
    connection_.send(reply, pixels_.payload());
    pixels_.end_reply();
  }

private:
  [[nodiscard]] Scene load(Value &request) {
    if (List held = std::exchange(held_meshes_, {}); !held.empty()) {
      if (request["scene"]["meshes"].is_null()) {
        throw UsageError("meshes are held, so 'load' needs a scene with a list of the others");
      }
      List &meshes = list_in(std::get<Record>(request.data()).at("scene"), "meshes");
      meshes.insert(meshes.begin(), std::move_iterator(held.begin()),
                    std::move_iterator(held.end()));
    }
    const auto options = options_in<LoadOptions>(request);
    return request["scene"].is_null() ? Scene::load(request["path"].text(), defaults_.log, options)
                                      : Scene::from_value(request["scene"], defaults_.log, options);
  }

  void edit(const std::function<void(Scene &)> &change) {
    session_ ? session_->edit(change) : change(scene_);
  }

  Value apply(const Value &request, Scene &scene) const {
    const std::string &verb = request["do"].text();
    if (verb == "add") {
      return scene.add(request["path"].text(), request["value"]);
    }
    if (verb == "edit") {
      List results;
      for (const Value &step : request["edits"].list()) {
        results.push_back(apply(step, scene));
      }
      return results;
    }
    if (verb == "set") {
      scene.set(request["path"].text(), request["value"]);
    } else if (verb == "remove") {
      scene.remove(request["path"].text());
    } else if (verb == "look_at") {
      scene.look_at(point_of(request["from"]), point_of(request["target"]),
                    point_of(request["up"].is_null() ? Value{0, 0, 1} : request["up"]));
    } else if (verb == "stage") {
      scene.stage(options_in<LoadOptions>(request), defaults_.log);
    } else {
      throw UsageError(fmt::format("'{}' is not an edit", verb));
    }
    return {};
  }

  [[nodiscard]] Value look_up(const Value &request, const Scene &scene) const {
    const std::string &verb = request["do"].text();
    if (verb == "info") {
      return Value::from_json(scene.info().to_json());
    }
    if (verb == "save") {
      scene.save(request["path"].text(), defaults_.log);
      return {};
    }
    return verb == "get" ? scene.get(request["path"].text())
                         : Value(scene.count(request["path"].text()));
  }

  [[nodiscard]] bool prepare(const Value &request) const {
    const SessionOptions options = options_in(request, defaults_);
    const Standby &standby = defaults_.standby.value();
    const double seconds = request["wait"].is_null() ? 0 : request["wait"].number();
    if (is_set(request["devices"])) {
      standby.open_devices(options.device);
    }
    if (is_set(request["denoiser"])) {
      standby.start_denoiser(options.device, options.threads);
    }
    if (is_set(request["programs"])) {
      standby.build_programs(options.device);
    }
    constexpr double poll_seconds = 0.1;
    for (double left = seconds; !standby.wait_for(std::min(left, poll_seconds));) {
      left -= poll_seconds;
      if (!(left > 0) || !connection_.is_heard()) {
        return false;
      }
    }
    return true;
  }

  void reset() {
    session_.reset();
    scene_ = Scene();
    held_meshes_.clear();
    is_paused_ = false;
    pixels_.end_session();
  }

  void start(const Value &request) {
    if (!session_) {
      const SessionOptions options = options_in(request, defaults_);
      options.check(scene_);
      threads_ = options.threads;
      session_.emplace(std::move(scene_), options);
    } else if (!request["options"].is_null()) {
      set_options(request);
    }
    session().start();
  }

  void set_options(const Value &request) {
    session().edit_options(
        [&](SessionOptions &options) { options = options_in(request, options); });
    threads_ = options_in(request, SessionOptions{.threads = threads_}).threads;
  }

  Session &session() {
    if (!session_) {
      throw UsageError("nothing renders before 'start'");
    }
    return *session_;
  }

  Picture picture_for(const Value &request, const std::function<bool()> &should_stop = {}) {
    const Picture picture = session().picture();
    return is_set(request["denoise"]) ? picture.denoised(threads_, defaults_.log, should_stop)
                                      : picture;
  }

  Value read(const Value &request) {
    const bool gives_way = is_set(request["gives_way"]);
    bool gave_way = false;
    const Picture picture = picture_for(request, [&] {
      gave_way = gave_way || (gives_way && connection_.has_input()) || !connection_.is_heard();
      return gave_way;
    });
    return gave_way ? Value() : pixels_.read(picture, request);
  }

  void set_paused(bool is_paused) {
    is_paused ? session().pause() : session().resume();
    is_paused_ = is_paused;
  }

  Value wait() {
    if (is_paused_) {
      throw UsageError("the render is paused, so waiting would never end");
    }
    std::optional<bool> is_done;
    while (!(is_done = session().wait_for(0.1)) && connection_.is_heard()) {
    }
    return is_done.value_or(false);
  }

  void write(const Value &request) {
    if (session().picture().mean_samples() == 0) {
      throw UsageError("there is no picture yet: wait for a frame");
    }
    picture_for(request).write(request["path"].text(), options_in<OutputOptions>(request));
  }

  Value ask_session(const Value &request) {
    const std::map<std::string, std::function<void()>> commands = {
        {"options", [&] { set_options(request); }},
        {"frame", [&] { session().set_frame(request["frame"].number()); }},
        {"pause", [&] { set_paused(true); }},
        {"resume", [&] { set_paused(false); }},
        {"cancel", [&] { session().cancel(); }},
        {"write", [&] { write(request); }}};
    const std::map<std::string, std::function<Value()>> questions = {
        {"read", [&] { return read(request); }},
        {"wait", [&] { return wait(); }},
        {"coincidences",
         [&] {
           List pairs;
           for (const auto &[first, second] : session().coincidences()) {
             pairs.emplace_back(List{first, second});
           }
           return Value(pairs);
         }},
        {"pick",
         [&] { return to_value(session().pick(request["x"].number(), request["y"].number())); }},
        {"revision", [&] { return Value(session().revision()); }},
        {"report", [&] { return Value::from_json(session().report().to_json()); }},
        {"devices", [&] { return Value::from_json(to_json(session().devices())); }}};
    const std::string &verb = request["do"].text();
    if (commands.contains(verb)) {
      commands.at(verb)();
      return {};
    }
    return questions.at(verb)();
  }

  Connection &connection_;
  SessionOptions defaults_;
  int threads_ = 0; // Of the session, and so of its denoiser.
  bool is_paused_ = false;
  PixelBuffers pixels_;
  Scene scene_;      // Until the session takes it.
  List held_meshes_; // For the next load.
  std::optional<Session> session_;
};

} // namespace

void serve_client(Connection &connection, const SessionOptions &defaults) {
  Client client(connection, defaults);
  client.send_hello();
  for (bool goes_on = true; goes_on;) {
    Record reply = {{"id", Value()}};
    try {
      std::optional<Value> request = connection.receive();
      if (!request) {
        return;
      }
      reply["id"] = (*request)["id"];
      goes_on = (*request)["do"] != Value("quit");
      reply["result"] = client.answer(*request);
    } catch (const std::exception &error) {
      reply.erase("result");
      reply.insert({{"error", as_text(error.what())}, {"kind", kind_of(error)}});
    }
    client.send_reply(reply);
  }
}

} // namespace tandem::cli
