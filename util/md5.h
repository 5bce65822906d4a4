// MD5 (RFC 1321), for the keys of caches.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tandem::util {

// 32 hexadecimal digits.
std::string md5(std::string_view bytes);

// Of several fields, each with its length, so that no two lists hash the same text.
std::string md5_of_fields(const std::vector<std::string_view> &fields);

} // namespace tandem::util
