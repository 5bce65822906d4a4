// What the files of this folder share.
#pragma once

#include "util/os/channel.h"

#include <deque>
#include <filesystem>
#include <string>
#include <vector>

namespace tandem::util {

inline int number_of(const Handle &file) {
  return static_cast<int>(file.get());
}

struct Channel::End {
  Handle socket;
  std::deque<Handle> attachments;
};

// A path that leads to an open file, even to one without a name.
std::string name_in_proc(const Handle &file);

// Throws an Error that gives errno as the cause.
[[noreturn]] void throw_system_error(const std::string &action);

// None if the file cannot be read.
std::vector<std::string> lines_in(const std::filesystem::path &path);

// Unlike std::filesystem::canonical(), this follows a link whose target is yet to be made.
std::filesystem::path follow_links(std::filesystem::path path);

} // namespace tandem::util
