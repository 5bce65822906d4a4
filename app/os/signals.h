// The signals by which terminals and farm managers end a job, as requests to save and stop.
#pragma once

namespace tandem::os {

// From now on they are only noted. Ctrl-C a second time still ends the program at once.
void defer_signals();

// The one that came; zero if none has.
int pending_signal();

// From then on, writing to a closed pipe or beyond the limit on file size is an error with a name,
// and does not end the program.
void survive_failed_writes();

} // namespace tandem::os
