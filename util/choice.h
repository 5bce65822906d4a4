// Picking one of several named things by what a user typed.
#pragma once

#include "util/error.h"

#include <string_view>
#include <vector>

namespace tandem::util {

// "name (alias)", or the only one of them that there is. choose() takes either part for the whole.
std::string name_with_alias(const std::string &name, const std::string &alias);

// Which of the names the user means: by the name, in any letter case, or by its position from 0.
// Throws an InputError that lists them. `kind` is a noun such as "camera".
std::size_t choose(const std::string &wish, const std::vector<std::string> &names,
                   std::string_view kind, const Place &place);

} // namespace tandem::util
