// What the files of this folder share.
#pragma once

#include "util/os/channel.h"

#include <windows.h>

#include <deque>
#include <filesystem>
#include <string>
#include <vector>

namespace tandem::util {

inline HANDLE handle_of(const Handle &handle) {
  return reinterpret_cast<HANDLE>(handle.get());
}

// Some calls fail with a null handle, and some with INVALID_HANDLE_VALUE. Both give an empty one.
inline Handle own(HANDLE handle) {
  return handle != nullptr ? Handle(reinterpret_cast<std::intptr_t>(handle)) : Handle();
}

std::wstring to_wide(std::string_view utf8);
std::string to_narrow(std::wstring_view text);

// Absolute, and in the form that may be longer than 260 characters.
std::wstring long_name(const std::filesystem::path &path);

// CreateFileW(), without keeping others from reading, writing or replacing the file.
Handle open_shared(const std::filesystem::path &path, DWORD access, DWORD disposition,
                   DWORD flags = FILE_ATTRIBUTE_NORMAL);

std::int64_t nanoseconds_since_1970(LARGE_INTEGER ticks);

// Throws an Error that gives GetLastError() as the cause.
[[noreturn]] void throw_system_error(const std::string &action);

struct Channel::End {
  End(Handle overlapped_pipe, Handle peer_process);
  End(const End &) = delete;
  End &operator=(const End &) = delete;
  ~End();

  Handle pipe;
  Handle peer;

  Handle written; // An event.
  OVERLAPPED write{};
  std::string outgoing; // The packet that is being written, if any.

  std::string incoming; // The start of a packet.
  std::deque<std::pair<Handle, std::size_t>> attachments;
};

} // namespace tandem::util
