// What OpenCL C 1.2 and C++20 spell differently. Kernel code uses only what the two share.
#pragma once

#ifdef __OPENCL_C_VERSION__

#define KERNEL_BEGIN
#define KERNEL_END
#define GLOBAL __global
#define CONSTANT __constant
#if defined(KERNEL_NVIDIA) || defined(KERNEL_INLINES_ALL)
// A call that is not inlined forces the scene's pointers and the closures out of registers.
#define KERNEL_FN static inline __attribute__((always_inline))
#else
#define KERNEL_FN static inline
#endif
// For a large function with several callers. What its arguments point to cannot stay in registers.
#ifdef KERNEL_STACK_CALLS
// Intel's compiler otherwise allocates registers for all functions at once, which takes minutes.
#define KERNEL_CALL static __attribute__((noinline, annotate("igc-force-stackcall")))
#else
#define KERNEL_CALL static __attribute__((noinline))
#endif
#define ALWAYS_INLINE
#define CONSTEXPR
#define ASSERT_SIZE(type, bytes) typedef char type##HasItsSize[sizeof(type) == (bytes) ? 1 : -1]

#define make_float2(x, y) ((float2)(x, y))
#define make_float3(x, y, z) ((float3)(x, y, z))
#define make_float4(x, y, z, w) ((float4)(x, y, z, w))
#define make_uint4(x, y, z, w) ((uint4)(x, y, z, w))
#define load_half(pointer, index) vload_half(index, (const __global half *)(pointer))

#else

#include <kernel/host/builtins.h>

#define KERNEL_BEGIN namespace tandem::kernel {
#define KERNEL_END }
#define GLOBAL
#define CONSTANT
// Internal linkage keeps the linker from mixing copies compiled for different instruction sets.
#define KERNEL_FN [[maybe_unused]] static inline
#define KERNEL_CALL [[maybe_unused, gnu::noinline]] static
// For a function whose callers each use only part of what it computes.
#define ALWAYS_INLINE __attribute__((always_inline))
#define CONSTEXPR constexpr
#define ASSERT_SIZE(type, bytes) static_assert(sizeof(type) == (bytes))

#endif

// NVIDIA's programs for volumes are up to twice as fast without calls, which keep the segment, the
// medium and the scene's pointers in memory. In others that would only multiply the code.
#if defined(KERNEL_NVIDIA) && defined(PROGRAM_TRACKS_VOLUMES)
#define VOLUME_CALL KERNEL_FN
#else
#define VOLUME_CALL KERNEL_CALL
#endif

// For the longest steps. A large program calls them, since the time that Intel's and AMD's
// compilers take grows faster than a function does.
#ifdef KERNEL_IS_LARGE
#define SHARED_CALL KERNEL_CALL
#else
#define SHARED_CALL KERNEL_FN
#endif

#define ALIGNED_16 __attribute__((aligned(16)))

// An index that refers to nothing.
#define NO_INDEX 0xffffffffU
