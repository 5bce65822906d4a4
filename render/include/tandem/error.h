// What the API throws, besides std::bad_alloc and whatever a callback throws.
#pragma once

#include <tandem/export.h>

#include <stdexcept>

namespace tandem {

// what() is fit to show to a user.
class TANDEM_API Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

// A file cannot be read or written, or is malformed. The message has its name, line and the cause.
class TANDEM_API FileError : public Error {
public:
  using Error::Error;
};

// A render has ended, and its picture is there, but its checkpoint could not be written.
class TANDEM_API CheckpointError : public FileError {
public:
  using FileError::FileError;
};

// An argument or option makes no sense.
class TANDEM_API UsageError : public Error {
public:
  using Error::Error;
};

// A device failed, and falling back was forbidden.
class TANDEM_API DeviceError : public Error {
public:
  using Error::Error;
};

} // namespace tandem
