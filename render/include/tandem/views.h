// Many views of one scene with exact labels, for data sets: see docs/datasets.md.
#pragma once

#include <tandem/picture.h>

#include <functional>

namespace tandem {

// Changes for Scene::set(), such as of "camera/opencv", that are made before a view is rendered,
// and stay. The path "frame" is Session::set_frame().
using ViewEdits = std::vector<std::pair<std::string, Value>>;

// All that ViewOptions::labels may hold.
TANDEM_API std::vector<std::string> label_names();

// A group, or one placement of an object that is in none.
struct LabelledInstance {
  std::uint32_t id = 0;
  std::string name;
  int class_id = 0;
  std::string class_name;
};

// Rows from the top down, with the channels of a pixel together.
struct Label {
  int width = 0;
  int height = 0;
  int channels = 0;
  std::vector<float> values;      // Empty for a label of ids.
  std::vector<std::uint32_t> ids; // Empty for any other.

  // Ids as a 16-bit PNG; values as an EXR with the channel Y, or R, G and B. Throws FileError.
  TANDEM_API void write(const std::filesystem::path &path) const;
};

struct RenderedView {
  std::size_t index = 0;
  Picture picture;
  Value camera; // As "camera/opencv". Null if that cannot describe it.
  std::map<std::string, Label> labels;
  std::vector<LabelledInstance> instances; // Those that the labels show, in the order of their ids.
};

struct ViewOptions {
  std::vector<std::string> labels;
  // Is called often, by the thread that waits. Once it returns true, the render is cancelled.
  std::function<bool()> should_stop;
};

} // namespace tandem
