// A driver that has no devices, and obeys the rules for "icd" as soon as the loader turns to it.
#include "misbehave.h"

extern "C" __attribute__((visibility("default"))) void *
clGetExtensionFunctionAddress(const char * /*name*/) {
  faults::misbehave(faults::hits_at("icd"));
  return nullptr;
}
