#include "util/image/exr.h"

#include "util/error.h"
#include "util/files.h"
#include "util/os/machine.h"
#include "util/os/paths.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStringAttribute.h>
#include <ImfThreading.h>
#include <half.h>

#include <algorithm>
#include <mutex>
#include <thread>

namespace tandem::util {
namespace {

// OpenEXR goes back to write its table of offsets, in a destructor that swallows errors.
class ExrSink final : public Imf::OStream {
public:
  explicit ExrSink(const std::filesystem::path &path)
      : Imf::OStream(path.string().c_str()), file_(path) {}

  void write(const char *bytes, int count) override {
    const std::string_view piece(bytes, static_cast<std::size_t>(count));
    try {
      if (!file_.can_rewrite()) {
        held_.replace(place_, piece.size(), piece);
      } else if (place_ < size_) {
        file_.rewrite(place_, piece);
      } else {
        file_.write(piece);
      }
    } catch (...) {
      failure_ = std::current_exception();
      throw;
    }
    place_ += piece.size();
    size_ = std::max(size_, place_);
  }

  std::uint64_t tellp() override { return place_; }
  void seekp(std::uint64_t place) override { place_ = place; }

  void throw_if_failed() const {
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

  void finish() {
    throw_if_failed();
    file_.write(held_);
    file_.finish();
  }

private:
  OutputFile file_;
  std::string held_; // All of it, for a pipe.
  std::size_t place_ = 0;
  std::size_t size_ = 0;
  std::exception_ptr failure_;
};

// OpenEXR does not survive a thread that fails to start, so they are tried first.
int startable_threads(int wanted) {
  std::mutex gate;
  std::vector<std::jthread> threads;
  threads.reserve(wanted);
  const std::scoped_lock closed(gate);
  try {
    while (std::ssize(threads) < wanted) {
      threads.emplace_back([&gate] { const std::scoped_lock passing(gate); });
    }
  } catch (const std::system_error &) {
    return 0;
  }
  return wanted;
}

// Whole blocks of 16 rows, and enough of them to keep the threads busy.
int rows_in_strip(std::size_t row_values) {
  constexpr std::size_t max_values = 1 << 23;
  return 16 * static_cast<int>(std::clamp<std::size_t>(max_values / row_values / 16, 1, 32));
}

template <class Value>
Imf::Slice slice_of(const Value *first, const ExrLayout &layout, int first_row, int rows,
                    std::size_t channels) {
  return Imf::Slice::Make(std::is_same_v<Value, half> ? Imf::HALF : Imf::FLOAT, first,
                          Imath::V2i(layout.left, layout.top + first_row), layout.width, rows,
                          channels * sizeof(Value), channels * sizeof(Value) * layout.width);
}

Imf::Header header_for(const ExrLayout &layout) {
  Imf::Header header(layout.frame_width, layout.frame_height,
                     {{layout.left, layout.top},
                      {layout.left + layout.width - 1, layout.top + layout.height - 1}});
  for (const ExrChannel &channel : layout.channels) {
    header.channels().insert(channel.name, Imf::Channel(channel.is_half ? Imf::HALF : Imf::FLOAT));
  }
  for (const auto &[name, text] : layout.texts) {
    header.insert(name, Imf::StringAttribute(text));
  }
  return header;
}

void write_strips(Imf::OutputFile &file, const ExrLayout &layout, const ExrStrip &fill) {
  const std::size_t channels = layout.channels.size();
  const int max_rows = rows_in_strip(channels * layout.width);
  std::vector<float> values;
  std::vector<half> halves;
  for (int row = 0; row < layout.height; row += max_rows) {
    const int rows = std::min(max_rows, layout.height - row);
    values.resize(channels * layout.width * rows);
    fill(row, values);
    if (std::ranges::any_of(layout.channels, &ExrChannel::is_half)) {
      halves.resize(values.size());
      std::ranges::transform(values, halves.begin(), [](float value) {
        return half(std::clamp<float>(value, -HALF_MAX, HALF_MAX));
      });
    }
    Imf::FrameBuffer strip;
    for (std::size_t i = 0; i < channels; i++) {
      strip.insert(layout.channels[i].name,
                   layout.channels[i].is_half ? slice_of(&halves[i], layout, row, rows, channels)
                                              : slice_of(&values[i], layout, row, rows, channels));
    }
    file.setFrameBuffer(strip);
    file.writePixels(rows);
  }
}

ExrLayout layout_of(const Imf::Header &header) {
  const Imath::Box2i &data = header.dataWindow();
  const Imath::V2i frame = header.displayWindow().size();
  ExrLayout layout = {data.min.x,        data.min.y,  data.size().x + 1,
                      data.size().y + 1, frame.x + 1, frame.y + 1};
  for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
    layout.channels.push_back({channel.name(), channel.channel().type == Imf::HALF});
  }
  for (auto entry = header.begin(); entry != header.end(); ++entry) {
    if (const auto *text = dynamic_cast<const Imf::StringAttribute *>(&entry.attribute())) {
      layout.texts[entry.name()] = text->value();
    }
  }
  return layout;
}

template <class Work> auto with_exr_open(const std::filesystem::path &path, const Work &work) {
  if (read_file(path, 4) != "\x76\x2f\x31\x01") {
    throw InputError({path.string()}, "it is not an EXR file");
  }
  try {
    const int threads = exr_threads();
    errno = 0;
    Imf::InputFile file(system_path(path).string().c_str(), threads);
    return work(file);
  } catch (const Iex::BaseExc &error) {
    throw_if_machine_failed({errno, std::generic_category()}, path);
    throw InputError({path.string()}, std::string("the file is damaged: ") + error.what());
  }
}

} // namespace

// The pool is one for the process, so one that its host has set up is left alone.
int exr_threads() {
  static constexpr int max_threads = 16;
  static std::once_flag started;
  std::call_once(started, [] {
    if (Imf::globalThreadCount() == 0) {
      Imf::setGlobalThreadCount(startable_threads(std::min(usable_cores(), max_threads)));
    }
  });
  return Imf::globalThreadCount();
}

void write_exr(const std::filesystem::path &path, const ExrLayout &layout, const ExrStrip &fill) {
  ExrSink sink(path);
  try {
    Imf::OutputFile file(sink, header_for(layout), exr_threads());
    write_strips(file, layout, fill);
  } catch (const Iex::BaseExc &error) {
    sink.throw_if_failed();
    throw InputError({path.string()}, std::string("cannot encode the image: ") + error.what());
  }
  sink.finish();
}

ExrLayout read_exr_layout(const std::filesystem::path &path) {
  return with_exr_open(path, [](const Imf::InputFile &file) { return layout_of(file.header()); });
}

void read_exr(const std::filesystem::path &path, const std::vector<std::string> &channels,
              const ExrStrip &take) {
  with_exr_open(path, [&](Imf::InputFile &file) {
    const ExrLayout layout = layout_of(file.header());
    const int max_rows = rows_in_strip(channels.size() * layout.width);
    std::vector<float> values;
    for (int row = 0; row < layout.height; row += max_rows) {
      const int rows = std::min(max_rows, layout.height - row);
      values.resize(channels.size() * layout.width * rows);
      Imf::FrameBuffer strip;
      for (std::size_t i = 0; i < channels.size(); i++) {
        if (file.header().channels().findChannel(channels[i]) == nullptr) {
          throw InputError({path.string()}, "it lacks the channel " + channels[i]);
        }
        strip.insert(channels[i], slice_of(&values[i], layout, row, rows, channels.size()));
      }
      file.setFrameBuffer(strip);
      file.readPixels(layout.top + row, layout.top + row + rows - 1);
      take(row, values);
    }
  });
}

} // namespace tandem::util
