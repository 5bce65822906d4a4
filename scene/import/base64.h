// Base64 (RFC 4648), as in data URIs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tandem::scene {

// Of either alphabet, the usual one or that for URLs, with any blanks. Nothing if it is not base64.
std::optional<std::string> from_base64(std::string_view text);

} // namespace tandem::scene
