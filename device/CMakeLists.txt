tandem_layer_headers(device)

# What the host and the worker share.
add_library(tandem_protocol STATIC batch.cpp fault.cpp worker/protocol.cpp)
target_link_libraries(tandem_protocol PUBLIC tandem_device_headers tandem_kernel_headers tandem_util)

add_library(tandem_device STATIC
  cache/binary_cache.cpp
  cpu/clamp_probe.cpp
  cpu/cpu_device.cpp
  cpu/embree_geometry.cpp
  cpu/embree_tracer.cpp
  worker/cards.cpp
  worker/device_arrays.cpp
  worker/listing.cpp
  worker/memory_plan.cpp
  worker/program_store.cpp
  worker/programs.cpp
  worker/remote_device.cpp
  worker/worker.cpp)
target_link_libraries(tandem_device PUBLIC tandem_protocol tandem_kernel
  PRIVATE embree TBB::tbb)
tandem_compile_by_folder(tandem_device)
tandem_hot_code(tandem_device cpu)

# The CPU's kernel is compiled once for each instruction set, and picked at run time.
function(tandem_cpu_kernel name)
  add_library(tandem_cpu_${name} OBJECT cpu/cpu_kernel.cpp)
  target_compile_definitions(tandem_cpu_${name} PRIVATE CPU_KERNEL_NAME=render_pixel_${name})
  target_compile_options(tandem_cpu_${name} PRIVATE ${TANDEM_HOT_FLAGS} ${ARGN})
  target_link_libraries(tandem_cpu_${name} PRIVATE tandem_device_headers tandem_kernel_headers)
  target_sources(tandem_device PRIVATE $<TARGET_OBJECTS:tandem_cpu_${name}>)
endfunction()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  tandem_cpu_kernel(baseline -msse4.2)
else()
  tandem_cpu_kernel(baseline)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND TANDEM_AVX2)
  set_property(SOURCE cpu/cpu_device.cpp PROPERTY COMPILE_DEFINITIONS TANDEM_AVX2)
  tandem_cpu_kernel(avx2 -mavx2 -mfma -mbmi2)
  tandem_cpu_kernel(avx2_common -mavx2 -mfma -mbmi2 -DKERNEL_FEATURES=tandem::kernel::FEATURES_COMMON)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT TANDEM_SANITIZERS)
    # Within its usual limits GCC calls even the smallest functions, which costs a tenth of the speed.
    target_compile_options(tandem_cpu_avx2_common PRIVATE -finline-limit=100000
      --param=large-function-growth=2000 --param=large-function-insns=100000
      --param=inline-unit-growth=1000 --param=large-stack-frame-growth=100000)
  endif()
endif()

# The only program that links OpenCL.
add_executable(tandem-worker
  opencl/devices.cpp
  opencl/driver.cpp
  opencl/launcher.cpp
  opencl/main.cpp
  opencl/mega_scheduler.cpp
  opencl/pin.cpp
  opencl/program.cpp
  opencl/renderer.cpp
  opencl/scene_buffers.cpp
  opencl/split_scheduler.cpp)
target_link_libraries(tandem-worker PRIVATE tandem_protocol OpenCL::OpenCL)
tandem_compile_by_folder(tandem-worker)
tandem_host_of_foreign_code(tandem-worker)
tandem_install_program(tandem-worker)
