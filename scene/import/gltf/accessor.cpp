#include "scene/import/gltf/accessor.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <limits>

namespace tandem::scene::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are read as they lie");

// An accessor of zeros goes with others that have data, so it has no more elements than the file
// has bytes, unless those are very well compressed.
constexpr double free_zeros = 1 << 22;

template <class Number> Number number_at(const char *bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof(number));
  return number;
}

template <class Integer>
void convert_integers(const char *bytes, bool normalized, float *numbers, std::size_t count) {
  constexpr auto largest = static_cast<float>(std::numeric_limits<Integer>::max());
  for (std::size_t i = 0; i < count; i++) {
    const auto number = static_cast<float>(number_at<Integer>(bytes + i * sizeof(Integer)));
    numbers[i] = normalized ? std::max(number / largest, -1.0f) : number;
  }
}

Component read_component(const Json &type) {
  const std::size_t code = type.whole();
  if (code < static_cast<std::size_t>(Component::Int8) ||
      code > static_cast<std::size_t>(Component::Float)) {
    type.fail(fmt::format("{} is not a type of component", code));
  }
  return static_cast<Component>(code);
}

// Nothing that is drawn takes MAT2 or MAT3, whose columns would be padded.
std::size_t read_width(const Json &type) {
  static constexpr std::array<std::pair<std::string_view, std::size_t>, 5> widths = {
      {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}};
  for (const auto &[name, width] : widths) {
    if (name == type.text()) {
      return width;
    }
  }
  type.fail(fmt::format("the type '{}' cannot be used here", excerpt(type.text())));
}

} // namespace

std::size_t size_of(Component component) {
  return component <= Component::Uint8 ? 1 : component <= Component::Uint16 ? 2 : 4;
}

const char *Accessor::address(std::size_t element) const {
  if (!replaced.empty()) {
    const auto found = std::partition_point(
        replaced.begin(), replaced.end(), [&](const auto &entry) { return entry.first < element; });
    if (found != replaced.end() && found->first == element) {
      return found->second;
    }
  }
  static constexpr std::array<char, 16 * sizeof(float)> zeros = {};
  const char *start = owned_data.empty() ? data : owned_data.data();
  return start == nullptr ? zeros.data() : start + element * stride;
}

void Accessor::read(std::size_t element, float *numbers, std::size_t most) const {
  convert(element, normalized, numbers, most);
}

void Accessor::read_fractions(std::size_t element, float *numbers, std::size_t most) const {
  convert(element, true, numbers, most);
}

void Accessor::convert(std::size_t element, bool as_fractions, float *numbers,
                       std::size_t most) const {
  const char *bytes = address(element);
  const std::size_t taken = std::min(most, width);
  switch (component) {
  case Component::Int8:
    return convert_integers<std::int8_t>(bytes, as_fractions, numbers, taken);
  case Component::Uint8:
    return convert_integers<std::uint8_t>(bytes, as_fractions, numbers, taken);
  case Component::Int16:
    return convert_integers<std::int16_t>(bytes, as_fractions, numbers, taken);
  case Component::Uint16:
    return convert_integers<std::uint16_t>(bytes, as_fractions, numbers, taken);
  case Component::Int32:
    return convert_integers<std::int32_t>(bytes, as_fractions, numbers, taken);
  case Component::Uint32:
    return convert_integers<std::uint32_t>(bytes, as_fractions, numbers, taken);
  case Component::Float:
    std::memcpy(numbers, bytes, taken * sizeof(float));
  }
}

Vector3 Accessor::vector(std::size_t element) const {
  std::array<float, 3> numbers = {};
  read(element, numbers.data(), numbers.size());
  return {numbers[0], numbers[1], numbers[2]};
}

Index Accessor::index(std::size_t element) const {
  const char *bytes = address(element);
  const std::size_t size = size_of(component);
  return size == 4   ? number_at<std::uint32_t>(bytes)
         : size == 2 ? number_at<std::uint16_t>(bytes)
                     : number_at<std::uint8_t>(bytes);
}

void require_width(const Accessor &accessor, std::size_t least, std::size_t most,
                   const Json &culprit) {
  if (accessor.width < least || accessor.width > most) {
    culprit.fail(fmt::format("the accessor's type has {} numbers, but {} are needed",
                             accessor.width, least));
  }
}

// Where the elements start in the view that `holder` names.
const char *Accessors::locate(const Json &holder, std::size_t count, std::size_t size,
                              std::size_t stride) {
  const std::string_view view = document_.buffer_view(holder["bufferView"]);
  const std::size_t offset = holder["byteOffset"].whole(0);
  const std::size_t end = offset + (count == 0 ? 0 : (count - 1) * stride + size);
  if (end > view.size()) {
    holder.fail(fmt::format("its {} elements end at byte {}, but the buffer view has only {}",
                            count, end, view.size()));
  }
  return view.data() + offset;
}

void Accessors::load_sparse(const Json &sparse, Accessor &accessor) {
  Accessor indices = {.count = sparse["count"].whole(),
                      .component = read_component(sparse["indices"]["componentType"])};
  if (indices.component == Component::Float) {
    sparse["indices"].fail("indices must be integers");
  }
  indices.stride = size_of(indices.component);
  indices.data = locate(sparse["indices"], indices.count, indices.stride, indices.stride);
  const std::size_t size = accessor.width * size_of(accessor.component);
  const char *values = locate(sparse["values"], indices.count, size, size);
  document_.spend(indices.count, sizeof(accessor.replaced[0]), sparse);
  accessor.replaced.reserve(indices.count);
  for (std::size_t i = 0; i < indices.count; i++) {
    if (indices.index(i) >= accessor.count) {
      sparse["indices"].fail(fmt::format("index {} is out of range: the accessor has {} elements",
                                         indices.index(i), accessor.count));
    }
    accessor.replaced.emplace_back(indices.index(i), values + i * size);
  }
  std::sort(accessor.replaced.begin(), accessor.replaced.end());
}

Accessor Accessors::load(const Json &description) {
  Accessor accessor = {.count = description["count"].whole(),
                       .width = read_width(description["type"]),
                       .component = read_component(description["componentType"]),
                       .normalized = description["normalized"].boolean(false)};
  if (accessor.count >= NO_INDEX) {
    description["count"].fail(fmt::format("{} is too large", accessor.count));
  }
  if (const Json view = description["bufferView"]) {
    const std::size_t size = accessor.width * size_of(accessor.component);
    const Json stride = view.follow(document_.root()["bufferViews"])["byteStride"];
    // Exporters that grew out of glTF 1.0 write zero for packed elements.
    accessor.stride = stride.whole(0) == 0 ? size : stride.whole();
    constexpr std::size_t widest_stride = 1 << 16;
    if (accessor.stride < size || accessor.stride > widest_stride) {
      stride.fail(fmt::format("{} does not suit elements of {} bytes", accessor.stride, size));
    }
    accessor.data = locate(description, accessor.count, size, accessor.stride);
  } else if (static_cast<double>(accessor.count) > free_zeros + document_.bytes_read()) {
    description["count"].fail(
        fmt::format("{} is too large for an accessor with no buffer view", accessor.count));
  }
  if (const Json sparse = description["sparse"]) {
    load_sparse(sparse, accessor);
  }
  return accessor;
}

const Accessor &Accessors::get(const Json &reference, std::size_t least, std::size_t most) {
  const Json list = document_.root()["accessors"];
  const std::size_t index = reference.index_into(list);
  auto found = loaded_.find(index);
  if (found == loaded_.end()) {
    found = loaded_.emplace(index, load(list.at(index))).first;
  }
  require_width(found->second, least, most, reference);
  return found->second;
}

std::vector<float> Accessors::numbers(const Json &reference, std::size_t width) {
  const Accessor &accessor = get(reference, width);
  document_.spend(accessor.count, width * sizeof(float), reference);
  std::vector<float> all(accessor.count * width);
  for (std::size_t i = 0; i < accessor.count; i++) {
    accessor.read(i, &all[i * width], width);
  }
  return all;
}

} // namespace tandem::scene::gltf
