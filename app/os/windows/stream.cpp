// A local socket is a named pipe that only its owner may open.
#include "../stream.h"

#include "win32.h"

#include <sddl.h>
#include <tandem/error.h>
#include <winternl.h>

#include <algorithm>
#include <array>
#include <utility>

namespace tandem::os {
namespace {

// Starts a call on an overlapped handle, and waits for its end.
template <class Start> bool complete(HANDLE handle, DWORD &count, Start start) {
  const UniqueHandle event(::CreateEventW(nullptr, TRUE, FALSE, nullptr));
  OVERLAPPED state{.hEvent = event.get()};
  return (start(&state) != 0 || ::GetLastError() == ERROR_IO_PENDING) &&
         ::GetOverlappedResult(handle, &state, &count, TRUE) != 0;
}

// Through the handles, since the C runtime would change line ends.
class HandleStream final : public Stream {
public:
  HandleStream(HANDLE input, HANDLE output) : input_(input), output_(output) {}
  explicit HandleStream(UniqueHandle pipe)
      : input_(pipe.get()), output_(pipe.get()), overlapped_pipe_(std::move(pipe)) {}

  bool read_more(std::string &bytes) override {
    const std::size_t before = bytes.size();
    bytes.resize(before + max_read_bytes);
    DWORD count = 0;
    const bool is_read = transfer(::ReadFile, input_, &bytes[before], max_read_bytes, count);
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
    for (DWORD count = 0;
         !bytes.empty() && transfer(::WriteFile, output_, bytes.data(),
                                    std::min(bytes.size(), max_write_bytes), count);) {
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
  template <class Call, class Byte>
  bool transfer(Call call, HANDLE handle, Byte *bytes, DWORD size, DWORD &count) const {
    return overlapped_pipe_ ? complete(handle, count,
                                       [&](OVERLAPPED *state) {
                                         return call(handle, bytes, size, nullptr, state);
                                       })
                            : call(handle, bytes, size, &count, nullptr) != 0;
  }

  HANDLE input_;
  HANDLE output_;
  // On any other, a read that waits would hold up the writes.
  UniqueHandle overlapped_pipe_;
};

[[noreturn]] void cannot_listen(const std::string &path) {
  const std::string cause = last_error().message();
  throw FileError(path + ": cannot listen there: " + cause);
}

using LocalMemory = std::unique_ptr<void, decltype(&::LocalFree)>;

// A security descriptor. Null if it cannot be made.
LocalMemory for_this_user_only() {
  alignas(TOKEN_USER) std::array<std::byte, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
  HANDLE token = nullptr;
  ::OpenProcessToken(::GetCurrentProcess(), TOKEN_QUERY, &token);
  const UniqueHandle owned_token(token);
  DWORD size = 0;
  char *name = nullptr;
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  if (::GetTokenInformation(token, TokenUser, user.data(), user.size(), &size) != 0 &&
      ::ConvertSidToStringSidA(reinterpret_cast<TOKEN_USER *>(user.data())->User.Sid, &name) != 0) {
    const LocalMemory owned_name(name, ::LocalFree);
    const std::string rules = std::string("D:P(A;;GA;;;") + name + ")";
    ::ConvertStringSecurityDescriptorToSecurityDescriptorA(rules.c_str(), SDDL_REVISION_1,
                                                           &descriptor, nullptr);
  }
  return {descriptor, ::LocalFree};
}

// Each client gets an instance of its own. It can read and write all that we can, so it must be the
// same user.
UniqueHandle new_instance(const std::string &path, DWORD flags) {
  constexpr DWORD pipe_bytes = 1 << 20;
  const LocalMemory descriptor = for_this_user_only();
  SECURITY_ATTRIBUTES security{sizeof(security), descriptor.get(), FALSE};
  UniqueHandle pipe(descriptor
                        ? ::CreateNamedPipeA(path.c_str(),
                                             PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | flags,
                                             PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES,
                                             pipe_bytes, pipe_bytes, 0, &security)
                        : INVALID_HANDLE_VALUE);
  if (pipe.get() == INVALID_HANDLE_VALUE) {
    cannot_listen(path);
  }
  return pipe;
}

} // namespace

std::unique_ptr<Stream> standard_streams() {
  return std::make_unique<HandleStream>(::GetStdHandle(STD_INPUT_HANDLE),
                                        ::GetStdHandle(STD_OUTPUT_HANDLE));
}

void accept_clients(const std::string &path,
                    const std::function<void(std::unique_ptr<Stream>)> &welcome) {
  if (!path.starts_with(R"(\\.\pipe\)")) {
    throw UsageError(path + R"(: on Windows, the socket is a named pipe, such as \\.\pipe\tandem)");
  }
  // There is always one instance, so that no other program can take the name.
  for (UniqueHandle pipe = new_instance(path, FILE_FLAG_FIRST_PIPE_INSTANCE);;) {
    DWORD none = 0;
    // If the client has gone again, its stream ends at the first read.
    complete(pipe.get(), none,
             [&](OVERLAPPED *state) { return ::ConnectNamedPipe(pipe.get(), state); });
    welcome(std::make_unique<HandleStream>(std::exchange(pipe, new_instance(path, 0))));
  }
}

} // namespace tandem::os
