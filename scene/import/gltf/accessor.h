// Typed arrays in a glTF file's buffers. They are read in place.
#pragma once

#include "scene/import/gltf/document.h"
#include "scene/model/mesh.h"

namespace tandem::scene::gltf {

enum class Component {
  Int8 = 5120,
  Uint8,
  Int16,
  Uint16,
  Int32,
  Uint32,
  Float,
};

std::size_t size_of(Component component);

struct Accessor {
  std::size_t count = 0;
  std::size_t width = 1; // Numbers in an element.
  Component component = Component::Float;
  bool normalized = false;
  const char *data = nullptr; // With none, all is zero.
  std::size_t stride = 0;
  // The elements of a sparse one that lie elsewhere, in order.
  std::vector<std::pair<std::size_t, const char *>> replaced;
  std::string owned_data; // For data that the document does not hold. It takes the place of `data`.

  // Writes the element's first `most` numbers, or all if there are fewer.
  void read(std::size_t element, float *numbers, std::size_t most) const;
  // The same, for what can only be fractions: integers count as normalized, whatever the file says.
  void read_fractions(std::size_t element, float *numbers, std::size_t most) const;
  [[nodiscard]] Vector3 vector(std::size_t element) const;
  // Its first number, which must be of an integer type. A negative one comes out large.
  [[nodiscard]] Index index(std::size_t element) const;

private:
  [[nodiscard]] const char *address(std::size_t element) const;
  void convert(std::size_t element, bool as_fractions, float *numbers, std::size_t most) const;
};

// Each is checked against its buffers once, when first asked for.
class Accessors {
public:
  explicit Accessors(Document &document) : document_(document) {}

  // The one that `reference` is the index of. It must have `least` to `most` numbers an element.
  const Accessor &get(const Json &reference, std::size_t least, std::size_t most);
  const Accessor &get(const Json &reference, std::size_t width) {
    return get(reference, width, width);
  }

  // All of its numbers.
  std::vector<float> numbers(const Json &reference, std::size_t width);

private:
  Accessor load(const Json &description);
  const char *locate(const Json &holder, std::size_t count, std::size_t size, std::size_t stride);
  void load_sparse(const Json &sparse, Accessor &accessor);

  Document &document_;
  std::map<std::size_t, Accessor> loaded_;
};

// Throws at `culprit` unless there are `least` to `most` numbers an element.
void require_width(const Accessor &accessor, std::size_t least, std::size_t most,
                   const Json &culprit);

// Where the matrix of 16 numbers, by columns, takes points. Its last row is not used.
template <class Number> Matrix from_column_order(const std::array<Number, 16> &numbers) {
  Matrix matrix;
  for (int i = 0; i < 12; i++) {
    matrix.rows[i % 3][i / 3] = numbers[i / 3 * 4 + i % 3];
  }
  return matrix;
}

} // namespace tandem::scene::gltf
