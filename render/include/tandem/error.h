// What the API throws, besides std::bad_alloc and whatever a callback throws.
#pragma once

#include <stdexcept>

namespace tandem {

// what() is fit to show to a user.
class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

// A file cannot be read or written, or is malformed. The message has its name, line and the cause.
class FileError : public Error {
public:
  using Error::Error;
};

// A render has ended, and its picture is there, but its checkpoint could not be written.
class CheckpointError : public FileError {
public:
  using FileError::FileError;
};

// An argument or option makes no sense.
class UsageError : public Error {
public:
  using Error::Error;
};

// A device failed, and falling back was forbidden.
class DeviceError : public Error {
public:
  using Error::Error;
};

} // namespace tandem
