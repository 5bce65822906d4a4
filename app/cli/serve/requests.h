// One client's scene and session: see docs/serve.md.
#pragma once

#include "connection.h"

#include <tandem/tandem.h>

namespace tandem::cli {

// Until the client quits or goes. The defaults must have a standby.
void serve_client(Connection &connection, const SessionOptions &defaults);

} // namespace tandem::cli
