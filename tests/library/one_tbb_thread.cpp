// ThreadSanitizer cannot see how the system's TBB orders its own threads, so there it gets none.
// All of Tandem's threads, and the tests', remain.
#include <oneapi/tbb/global_control.h>

namespace {

// NOLINTNEXTLINE(cert-err58-cpp)
const tbb::global_control no_workers(tbb::global_control::max_allowed_parallelism, 1);

} // namespace
