#include "scene/import/skin_weights.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <numeric>

namespace tandem::scene {

SkinWeights::SkinWeights(std::vector<Influence> influences, std::size_t vertex_count,
                         const util::Place &place, util::Log &log)
    : starts_(vertex_count + 1) {
  constexpr std::size_t max_influences = 16;
  std::erase_if(influences, [](const Influence &one) {
    return !(one.weight > 0 && kernel::is_finite(one.weight));
  });
  std::ranges::sort(influences, {}, [](const Influence &one) {
    return std::tuple(one.vertex, -one.weight, one.joint);
  });
  for (const auto &[vertex, joint, weight] : influences) {
    if (vertex >= vertex_count) {
      throw util::InputError(place, "a bone moves a vertex that does not exist");
    }
    if (joint > std::numeric_limits<std::uint16_t>::max()) {
      throw util::InputError(place, "a mesh has more than 65535 bones");
    }
    if (starts_[vertex + 1] == max_influences) {
      log.warn_once(place,
                    fmt::format("only the {} strongest bones move a vertex", max_influences));
      continue;
    }
    width_ = std::max(width_, ++starts_[vertex + 1]);
    shares_.push_back({joint, weight});
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

std::uint64_t SkinWeights::signature(Index vertex) const {
  return exists() ? XXH3_64bits(of(vertex).data(), of(vertex).size_bytes()) : 0;
}

void SkinWeights::give_to(Deformer &deformer, std::span<const Index> vertices) const {
  deformer.influences = static_cast<Index>(width_);
  deformer.joint_indices.assign(width_ * vertices.size(), 0);
  deformer.joint_weights.assign(width_ * vertices.size(), 0);
  for (std::size_t i = 0; i < vertices.size(); i++) {
    const std::span<const Share> shares = of(vertices[i]);
    double sum = 0;
    for (const Share &share : shares) {
      sum += share.weight;
    }
    deformer.joint_weights[i * width_] = 1;
    for (std::size_t slot = 0; slot < shares.size(); slot++) {
      deformer.joint_indices[i * width_ + slot] = static_cast<std::uint16_t>(shares[slot].joint);
      deformer.joint_weights[i * width_ + slot] = static_cast<float>(shares[slot].weight / sum);
    }
  }
}

} // namespace tandem::scene
