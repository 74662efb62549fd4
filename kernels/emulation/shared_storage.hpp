// What __shared__ and __launch_bounds__ mean on the host.
#pragma once

// A source that is to be rewritten keeps both words until then.
#ifndef __shared__
#define __launch_bounds__(...)

// Each block runs on a fresh host thread, so thread-local storage holds nothing that an earlier
// block left. AddressSanitizer does not guard thread-local arrays, so it gets plain statics.
#ifdef __SANITIZE_ADDRESS__
#define __shared__ static
#else
#define __shared__ static thread_local
#endif
#endif
