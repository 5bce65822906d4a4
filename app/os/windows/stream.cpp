#include "../stream.h"

#include "win32.h"

#include <tandem/error.h>
#include <winternl.h>

#include <algorithm>
#include <array>

namespace tandem::os {
namespace {

// Through the handles, since the C runtime would change line ends.
class StandardStreams final : public Stream {
public:
  bool read_more(std::string &bytes) override {
    const std::size_t before = bytes.size();
    bytes.resize(before + max_read_bytes);
    DWORD count = 0;
    const bool is_read = ::ReadFile(input_, &bytes[before], max_read_bytes, &count, nullptr) != 0;
    bytes.resize(before + count);
    // A pipe passes on a write of no bytes.
    return is_read && (count > 0 || ::GetFileType(input_) == FILE_TYPE_PIPE);
  }

  [[nodiscard]] bool has_input() const override {
    DWORD count = 0;
    if (::GetFileType(input_) != FILE_TYPE_PIPE) {
      return ::GetFileType(input_) == FILE_TYPE_DISK;
    }
    return ::PeekNamedPipe(input_, nullptr, 0, nullptr, &count, nullptr) == 0 || count > 0;
  }

  void write(std::string_view bytes) override {
    constexpr std::size_t max_write_bytes = 1 << 24;
    for (DWORD count = 0; !bytes.empty() && ::WriteFile(output_, bytes.data(),
                                                        std::min(bytes.size(), max_write_bytes),
                                                        &count, nullptr) != 0;) {
      bytes.remove_prefix(count);
    }
  }

  [[nodiscard]] bool is_heard() const override {
    // FILE_PIPE_LOCAL_INFORMATION, whose ninth number is the state of the connection.
    constexpr auto pipe_local_information = static_cast<FILE_INFORMATION_CLASS>(24);
    constexpr ULONG connected = 3;
    std::array<ULONG, 10> pipe{};
    IO_STATUS_BLOCK status{};
    return ::NtQueryInformationFile(output_, &status, pipe.data(), sizeof(pipe),
                                    pipe_local_information) != 0 ||
           pipe[8] == connected;
  }

private:
  HANDLE input_ = ::GetStdHandle(STD_INPUT_HANDLE);
  HANDLE output_ = ::GetStdHandle(STD_OUTPUT_HANDLE);
};

} // namespace

std::unique_ptr<Stream> standard_streams() {
  return std::make_unique<StandardStreams>();
}

void accept_clients(const std::string &path,
                    const std::function<void(std::unique_ptr<Stream>)> & /*welcome*/) {
  throw UsageError(path + ": on Windows, serve has no socket; use its standard streams");
}

} // namespace tandem::os
