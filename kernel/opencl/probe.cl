// The least a driver can be asked to do. If this fails, the installation is broken.
__kernel void probe(__global uint *numbers) {
  numbers[get_global_id(0)] = (uint)get_global_id(0) * 3U + 1U;
}
