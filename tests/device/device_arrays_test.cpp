#include "device/worker/device_arrays.h"
#include "device/worker/pages.h"

#include <gtest/gtest.h>

#include <cstring>

namespace tandem::device {
namespace {

struct TwoTriangles {
  TwoTriangles() {
    scene.vertices = {{{1, 2, 3}}, {{4, 5, 6}}, {{7, 8, 9}}, {{10, 11, 12}}};
    scene.triangles = {{0, 1, 2, 0}, {3, 2, 1, 1}};
    scene.parts = {{}, {.flags = kernel::PART_TRANSPARENT_SHADOW}};
    scene.texture_words.assign(100, 0x01020304);
    bvh.bvh_triangles = {1, 0 | BVH_ENTRY_LAST};
  }

  [[nodiscard]] std::vector<std::byte> in_windows_of(std::size_t window) const {
    const DeviceArrays arrays(scene, bvh);
    std::vector<std::byte> bytes(arrays.total_bytes());
    for (std::size_t start = 0; start < bytes.size(); start += window) {
      arrays.copy(start, std::span(bytes).subspan(start, std::min(window, bytes.size() - start)));
    }
    return bytes;
  }

  kernel::FlatScene scene;
  kernel::FlatBvh bvh;
};

TEST(DeviceArrays, LeavesGetTheirCornersAndFlags) {
  const std::vector<std::byte> bytes = TwoTriangles().in_windows_of(1 << 20);
  std::array<kernel::KernelBvhTriangle, 2> leaves{};
  std::memcpy(leaves.data(),
              &bytes[aligned_size(sizeof(kernel::KernelConstants)) + aligned_size(0)],
              sizeof(leaves));
  EXPECT_EQ(leaves[0].a.x, 10);
  EXPECT_EQ(leaves[0].c.z, 6);
  EXPECT_EQ(kernel::as_uint(leaves[0].a.w), 1);
  EXPECT_EQ(kernel::as_uint(leaves[0].b.w), kernel::BVH_TRIANGLE_TRANSPARENT);
  EXPECT_EQ(leaves[1].b.y, 5);
  EXPECT_EQ(kernel::as_uint(leaves[1].a.w), 0);
  EXPECT_EQ(kernel::as_uint(leaves[1].b.w), kernel::BVH_TRIANGLE_LAST);
}

TEST(DeviceArrays, WindowsMayCutAnywhere) {
  const TwoTriangles two;
  for (const std::size_t window : {1, 7, 48, 64, 100}) {
    EXPECT_EQ(two.in_windows_of(window), two.in_windows_of(1 << 20)) << window;
  }
}

} // namespace
} // namespace tandem::device
