#include "util/choice.h"

#include "util/text.h"

#include <fmt/format.h>

namespace tandem::util {

std::string name_with_alias(const std::string &name, const std::string &alias) {
  if (name.empty() || alias.empty() || name == alias) {
    return name.empty() ? alias : name;
  }
  return fmt::format("{} ({})", name, alias);
}

std::size_t choose(const std::string &wish, const std::vector<std::string> &names,
                   std::string_view kind, const Place &place) {
  auto found = std::find(names.begin(), names.end(), wish);
  if (found == names.end()) {
    found = std::find_if(names.begin(), names.end(), [&](const std::string &name) {
      return lower_case(name) == lower_case(wish);
    });
  }
  if (found != names.end()) {
    return found - names.begin();
  }
  if (const auto position = parse_number<std::size_t>(wish); position && *position < names.size()) {
    return *position;
  }
  for (const bool by_alias : {false, true}) {
    const std::string part = lower_case(by_alias ? " (" + wish + ")" : wish + " (");
    found = std::find_if(names.begin(), names.end(), [&](const std::string &name) {
      return by_alias ? lower_case(name).ends_with(part) : lower_case(name).starts_with(part);
    });
    if (found != names.end()) {
      return found - names.begin();
    }
  }
  constexpr std::size_t max_listed = 20;
  std::vector<std::string> listed;
  for (std::size_t i = 0; i < std::min(names.size(), max_listed); i++) {
    listed.push_back(names[i].empty() ? std::to_string(i) : fmt::format("{} '{}'", i, names[i]));
  }
  throw InputError(place, fmt::format("there is no {} '{}'; the file has {}{}", kind, wish,
                                      names.empty() ? "none" : join(listed, ", "),
                                      names.size() > max_listed ? " and more" : ""));
}

} // namespace tandem::util
