#include "util/os/machine.h"

#include "util/error.h"
#include "util/os/windows/win32.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>

namespace tandem::util {
namespace {

std::string registry_text(const wchar_t *key, const wchar_t *value, const char *otherwise) {
  std::array<wchar_t, 256> text{};
  DWORD size = sizeof(text);
  if (::RegGetValueW(HKEY_LOCAL_MACHINE, key, value, RRF_RT_REG_SZ, nullptr, text.data(), &size) !=
      ERROR_SUCCESS) {
    return otherwise;
  }
  const std::string padded = to_narrow(text.data());
  return padded.substr(0, padded.find_last_not_of(' ') + 1);
}

} // namespace

std::string processor_name() {
  return registry_text(LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", L"ProcessorNameString",
                       "CPU");
}

std::string system_name() {
  const bool is_wine =
      ::GetProcAddress(::GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
  return "Windows, build " +
         registry_text(LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", L"CurrentBuildNumber",
                       "unknown") +
         (is_wine ? ", under Wine" : "");
}

std::vector<std::uint32_t> graphics_vendors() {
  std::vector<std::uint32_t> vendors;
  constexpr std::wstring_view start = LR"(PCI\VEN_)";
  DISPLAY_DEVICEW card{.cb = sizeof(card)};
  for (DWORD i = 0; ::EnumDisplayDevicesW(nullptr, i, &card, 0) != 0; i++) {
    if (std::wstring_view(card.DeviceID).starts_with(start)) {
      vendors.push_back(std::wcstoul(card.DeviceID + start.size(), nullptr, 16));
    }
  }
  return vendors;
}

double usable_memory_bytes() {
  MEMORYSTATUSEX status{.dwLength = sizeof(status)};
  ::GlobalMemoryStatusEx(&status);
  auto bytes = static_cast<double>(status.ullTotalPhys);
  // A farm's manager or a container may have put this process in a job.
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
  ::QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof(job),
                              nullptr);
  for (const auto &[flag, limit] : {std::pair{JOB_OBJECT_LIMIT_JOB_MEMORY, job.JobMemoryLimit},
                                    {JOB_OBJECT_LIMIT_PROCESS_MEMORY, job.ProcessMemoryLimit}}) {
    if ((job.BasicLimitInformation.LimitFlags & flag) != 0) {
      bytes = std::min(bytes, static_cast<double>(limit));
    }
  }
  return bytes;
}

int usable_cores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  ::GetProcessAffinityMask(::GetCurrentProcess(), &allowed, &all);
  // A mask tells of one group of at most 64.
  return allowed != all ? std::popcount(allowed)
                        : static_cast<int>(::GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

bool has_memory_for(std::size_t bytes) {
  void *start = ::VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  return start != nullptr && ::VirtualFree(start, 0, MEM_RELEASE) != 0;
}

// Windows gives a page its memory at the first read.
void prefault(void *start, std::size_t bytes) {
  constexpr std::size_t page = 4096;
  for (std::size_t offset = 0; offset < bytes; offset += page) {
    std::ignore = char{static_cast<const volatile char *>(start)[offset]};
  }
}

// std::filesystem gives the codes of C, and our own calls those of Windows.
void throw_if_machine_failed(const std::error_code &error, const std::filesystem::path &file) {
  constexpr std::array of_c = {EIO, EMFILE, ENFILE, ENOMEM};
  constexpr std::array of_windows = {ERROR_TOO_MANY_OPEN_FILES, ERROR_NOT_ENOUGH_MEMORY,
                                     ERROR_OUTOFMEMORY,         ERROR_CRC,
                                     ERROR_READ_FAULT,          ERROR_IO_DEVICE,
                                     ERROR_NETNAME_DELETED,     ERROR_UNEXP_NET_ERR,
                                     ERROR_SEM_TIMEOUT,         ERROR_NO_SYSTEM_RESOURCES,
                                     ERROR_DEV_NOT_EXIST,       ERROR_NETWORK_UNREACHABLE};
  if (error.category() == std::generic_category()
          ? std::ranges::count(of_c, error.value()) > 0
          : std::ranges::count(of_windows, error.value()) > 0) {
    throw Error(Place{file.string()}.describe("cannot read: " + error.message()));
  }
}

} // namespace tandem::util
