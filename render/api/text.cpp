#include "util/escape.h"

#include <tandem/text.h>

namespace tandem {

std::string escape_invalid_utf8(std::string_view bytes) {
  return util::escape_invalid_utf8(bytes);
}

std::string escape_controls(std::string_view bytes) {
  return util::escape_controls(bytes);
}

} // namespace tandem
