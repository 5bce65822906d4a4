// A light sample is drawn by one of several techniques: a patch of the world's map, the portals, or
// a sun. Their shares are those that minimise the second moment of the survey's light under the
// balance heuristic, with the bounce ray as one more technique. So what bounce rays find well gets
// few samples too (Karlik et al. 2019, "MIS Compensation").
#include "scene/compile/daylight/daylight.h"

#include "kernel/light/world.h"
#include "kernel/sampling/sobol.h"
#include "scene/compile/daylight/windows.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tandem::scene {
namespace {

using kernel::uint;

// From each point of the survey.
constexpr uint bounce_rays = 8;
constexpr uint map_rays = 4;
constexpr uint portal_rays = 2;
// For whatever the survey did not see: small things, and what shows in mirrors.
constexpr double share_kept_as_usual = 0.2;
// Portals make each light sample dearer.
constexpr double min_gain_of_portals = 1.5;
// Where more of the bounce rays than this escape, the camera is outdoors.
constexpr double max_escaping_indoors = 0.3;
constexpr int refinements = 10;

// A ray that reached the world.
struct Sighting {
  const SurveyPoint *point;
  Vector3 direction;
  double light;      // What it gives the picture, for each unit of solid angle.
  double bounce_pdf; // These are each for a technique that has all the samples.
  double map_pdf;
  double portal_pdf = 0;
  uint patch;
};

// Of the patches, then the portals, the world's suns and the sun lamps.
using Shares = std::vector<double>;
constexpr std::size_t portals_index = patch_count;
constexpr std::size_t first_sun_index = patch_count + 1;

double sum_of(std::span<const double> numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}

class Planner {
public:
  Planner(const Survey &survey, const WorldPicture &picture, const UsualMap &map,
          const DaylightPlan &usual, const kernel::FlatScene &flat)
      : survey_(survey), picture_(picture), usual_(usual), map_(map.flat),
        patch_shares_(map.patch_shares) {
    for (std::size_t i = 0; i < picture.suns.size(); i++) {
      add_sun(picture.suns[i], picture.sun_integrals[i], true);
    }
    for (uint i = 0; i < flat.constants.lights.sun_count; i++) {
      const bool casts_shadow = (flat.lamps[i].flags & kernel::LAMP_CASTS_SHADOW) != 0;
      add_sun(flat.lamps[i], usual.powers[i], casts_shadow);
    }
  }

  DaylightPlan plan() {
    look(bounce_rays, [](const SurveyPoint &point, Vector3 random) {
      return std::optional(sample_cosine_hemisphere(point.normal, random.x, random.y));
    });
    const auto rays = static_cast<double>(survey_.points().size() * bounce_rays);
    is_indoors_ = static_cast<double>(sightings_.size()) <= max_escaping_indoors * rays;
    const bool has_own_portals = !usual_.world.portals.empty();
    portals_ = has_own_portals ? usual_.world.portals : windows();
    const kernel::SceneView view = view_of(map_);
    look(map_rays, [&](const SurveyPoint &, Vector3 random) {
      return std::optional(world_sample(&view, random.x, random.y).direction);
    });
    look(portals_.empty() ? 0 : portal_rays,
         [&](const SurveyPoint &point, Vector3 random) { return through_portal(point, random); });
    if (sightings_.empty()) {
      return usual_;
    }
    tbb::parallel_for(std::size_t{0}, sightings_.size(), [&](std::size_t i) {
      sightings_[i].portal_pdf = portal_pdf(sightings_[i].point->position, sightings_[i].direction);
    });

    Shares shares = best_shares(!portals_.empty());
    if (!portals_.empty() && !has_own_portals) {
      if (Shares plain = best_shares(false); noise(plain) < min_gain_of_portals * noise(shares)) {
        shares = std::move(plain);
      }
    }
    return plan_of(shares);
  }

private:
  void add_sun(const kernel::KernelLamp &sun, double irradiance, bool casts_shadow) {
    const Vector3 to_sun = -unpack3(sun.direction);
    double &moment = sun_moments_.emplace_back();
    for (const SurveyPoint &point : survey_.points()) {
      if (const double cosine = dot(point.normal, to_sun); cosine > 0) {
        const double openness = casts_shadow ? survey_.openness(point, to_sun) : 1;
        moment += std::pow(point.weight * cosine / PI * irradiance * openness, 2);
      }
    }
  }

  using Aim = std::function<std::optional<Vector3>(const SurveyPoint &, Vector3 random)>;

  void look(uint rays, const Aim &aim) {
    const std::vector<SurveyPoint> &points = survey_.points();
    const kernel::SceneView view = view_of(map_);
    std::vector<Sighting> found(points.size() * rays);
    const uint set = ++looks_;
    tbb::parallel_for(uint{0}, static_cast<uint>(found.size()), [&](uint i) {
      const SurveyPoint &point = points[i / rays];
      const auto way = aim(point, sampler_draw(kernel::sampler_for(0, i, 1), set));
      const double cosine = way ? dot(*way, point.normal) : 0;
      const double openness = way && cosine > 0 ? survey_.openness(point, *way) : 0;
      if (way && openness > 0) {
        const double map_pdf = world_pdf(&view, *way);
        const double radiance = map_pdf * picture_.integral;
        found[i] = {.point = &point,
                    .direction = *way,
                    .light = point.weight * openness * radiance * cosine / PI,
                    .bounce_pdf = cosine / PI,
                    .map_pdf = map_pdf,
                    .patch = patch_at(direction_to_equirectangular(*way))};
      }
    });
    std::copy_if(
        found.begin(), found.end(), std::back_inserter(sightings_),
        [&](const Sighting &seen) { return seen.light > 0 && patch_shares_[seen.patch] > 0; });
  }

  // From the bounce rays alone. What is brighter than the mean, the map finds well enough.
  [[nodiscard]] std::vector<kernel::KernelLamp> windows() const {
    if (!is_indoors_) {
      return {};
    }
    std::vector<Escape> escapes;
    for (const Sighting &seen : sightings_) {
      const double value = seen.light / seen.bounce_pdf / picture_.integral;
      const double capped = value / std::max(4 * PI * seen.map_pdf, 1.0);
      escapes.push_back({seen.point->position, seen.direction, static_cast<float>(seen.bounce_pdf),
                         static_cast<float>(capped * capped)});
    }
    return find_windows(survey_.points(), std::move(escapes));
  }

  [[nodiscard]] double portal_weights(Vector3 origin) const {
    double sum = 0;
    for (const kernel::KernelLamp &portal : portals_) {
      sum += portal_weight(&portal, origin);
    }
    return sum;
  }

  [[nodiscard]] std::optional<Vector3> through_portal(const SurveyPoint &point,
                                                      Vector3 random) const {
    double rest = random.z * portal_weights(point.position);
    for (const kernel::KernelLamp &portal : portals_) {
      rest -= portal_weight(&portal, point.position);
      if (rest < 0) {
        const auto sample = area_lamp_sample(&portal, point.position, random.x, random.y);
        return sample.pdf > 0 ? std::optional(sample.direction) : std::nullopt;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] double portal_pdf(Vector3 origin, Vector3 direction) const {
    double sum = 0;
    for (const kernel::KernelLamp &portal : portals_) {
      sum += portal_weight(&portal, origin) * area_lamp_intersect(&portal, origin, direction).pdf;
    }
    return sum > 0 ? sum / portal_weights(origin) : 0;
  }

  // The second moment. Adds to `slopes` how fast it falls with each share.
  double noise(const Shares &shares, Shares *slopes = nullptr) const {
    double sum = 0;
    for (const Sighting &seen : sightings_) {
      const double patch_pdf = seen.map_pdf / patch_shares_[seen.patch];
      const double pdf = seen.bounce_pdf + shares[seen.patch] * patch_pdf +
                         shares[portals_index] * seen.portal_pdf;
      const double surveyed =
          bounce_rays * seen.bounce_pdf + map_rays * seen.map_pdf + portal_rays * seen.portal_pdf;
      const double moment = seen.light * seen.light / (pdf * surveyed);
      sum += moment;
      if (slopes != nullptr) {
        (*slopes)[seen.patch] += moment * patch_pdf / pdf;
        (*slopes)[portals_index] += moment * seen.portal_pdf / pdf;
      }
    }
    for (std::size_t i = first_sun_index; i < shares.size(); i++) {
      const double moment = shares[i] > 0 ? sun_moments_[i - first_sun_index] / shares[i] : 0;
      sum += moment;
      if (slopes != nullptr && moment > 0) {
        (*slopes)[i] += moment / shares[i];
      }
    }
    return sum;
  }

  [[nodiscard]] Shares usual_shares(bool with_portals) const {
    const double world = usual_.powers.back() / sum_of(usual_.powers);
    const double without_suns = world * (1 - sum_of(usual_.world.sun_shares));
    const double portals = with_portals ? without_suns * usual_.world.portal_share : 0;
    Shares shares;
    for (const double share : patch_shares_) {
      shares.push_back(share * (without_suns - portals));
    }
    shares.push_back(portals);
    for (const double share : usual_.world.sun_shares) {
      shares.push_back(share * world);
    }
    for (std::size_t i = 0; i + 1 < usual_.powers.size(); i++) {
      shares.push_back(usual_.powers[i] / sum_of(usual_.powers));
    }
    return shares;
  }

  // At the minimum, all techniques that are in use have the same slope.
  [[nodiscard]] Shares best_shares(bool with_portals) const {
    Shares usual = usual_shares(with_portals);
    Shares shares = usual;
    for (int round = 0; round < refinements; round++) {
      Shares slopes(shares.size());
      noise(shares, &slopes);
      for (std::size_t i = 0; i < shares.size(); i++) {
        shares[i] *= std::sqrt(slopes[i]);
      }
      const double total = sum_of(shares);
      if (!(total > 0 && std::isfinite(total))) {
        return usual;
      }
      for (double &share : shares) {
        share /= total;
      }
    }
    for (std::size_t i = 0; i < shares.size(); i++) {
      shares[i] = std::lerp(shares[i], usual[i], share_kept_as_usual);
    }
    return shares;
  }

  [[nodiscard]] DaylightPlan plan_of(const Shares &shares) const {
    const std::span<const double> all = shares;
    const std::size_t first_lamp = first_sun_index + picture_.suns.size();
    const double world = sum_of(all.first(first_lamp));
    DaylightPlan plan;
    for (std::size_t i = 0; i < patch_count; i++) {
      plan.world.patch_factors[i] = patch_shares_[i] > 0 ? shares[i] / patch_shares_[i] : 0;
    }
    if (shares[portals_index] > 0) {
      plan.world.portals = portals_;
      plan.world.portal_share = shares[portals_index] / sum_of(all.first(first_sun_index));
    }
    Shares without_world(shares.size());
    for (std::size_t i = first_sun_index; i < shares.size(); i++) {
      if (i < first_lamp) {
        plan.world.sun_shares.push_back(shares[i] / world);
      } else {
        plan.powers.push_back(shares[i] * sum_of(usual_.powers));
        without_world[i] = shares[i] / (1 - world);
      }
    }
    plan.powers.push_back(world * sum_of(usual_.powers));
    // Outdoors, the second moment is mostly the square of the mean, and says little about noise.
    plan.gain = is_indoors_ ? noise(without_world) / noise(shares) : 1;
    return plan;
  }

  const Survey &survey_;
  const WorldPicture &picture_;
  const DaylightPlan &usual_;
  const kernel::FlatScene &map_;
  const std::array<double, patch_count> &patch_shares_;
  std::vector<double> sun_moments_;
  std::vector<kernel::KernelLamp> portals_;
  std::vector<Sighting> sightings_;
  uint looks_ = 0;
  bool is_indoors_ = false;
};

} // namespace

UsualMap::UsualMap(const WorldPicture &picture) {
  append_world_map(picture, WorldPlan().patch_factors, flat);
  for (uint row = 0; row < picture.height(); row++) {
    const double share = picture.cell_solid_angle(row) / picture.integral;
    for (uint column = 0; column < picture.width; column++) {
      patch_shares[patch_at(picture.middle_of_cell(column, row))] +=
          share * picture.radiance[row * picture.width + column];
    }
  }
}

DaylightPlan plan_daylight(const Survey &survey, const WorldPicture &picture, const UsualMap &map,
                           const DaylightPlan &usual, const kernel::FlatScene &flat) {
  return Planner(survey, picture, map, usual, flat).plan();
}

} // namespace tandem::scene
