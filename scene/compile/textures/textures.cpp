#include "scene/compile/textures/textures.h"

#include "scene/compile/textures/texels.h"

#include <algorithm>
#include <limits>

namespace tandem::scene {

using kernel::uint;

void TextureCompiler::begin(const EvaluatedScene &scene) {
  scene_ = &scene;
}

TextureCompiler::Source TextureCompiler::source_of(const std::string &path) const {
  const SceneStamps &stamps = *scene_->stamps;
  const Revision given = stamps.images.of(path);
  if (const Revision revision = given != 0 ? given : stamps.files.of(path); revision != 0) {
    return {path, revision};
  }
  const util::FileStamp stamp = util::FileStamp::of(path);
  // Some file systems do not number their files.
  return {stamp.identity.second == 0 ? path : "", 0, stamp};
}

uint TextureCompiler::add(const TextureRequest &request, const util::Place &place) {
  const auto [entry, is_new] = indices_.try_emplace(request, static_cast<uint>(textures_.size()));
  if (is_new && free_indices_.empty()) {
    textures_.emplace_back();
  } else if (is_new) {
    entry->second = free_indices_.back();
    free_indices_.pop_back();
  }
  textures_[entry->second] = {request, place, source_of(request.path)};
  return entry->second;
}

const util::ColorConfig *TextureCompiler::color_config() {
  if (!color_config_) {
    color_config_ = util::ColorConfig::from_environment();
  }
  return color_config_ ? &*color_config_ : nullptr;
}

void TextureCompiler::keep_only(std::span<const uint> in_use) {
  const std::set<uint> used(in_use.begin(), in_use.end());
  for (auto entry = indices_.begin(); entry != indices_.end();) {
    if (used.contains(entry->second)) {
      ++entry;
    } else {
      free_indices_.push_back(entry->second);
      entry = indices_.erase(entry);
    }
  }
  in_use_.clear();
  for (const uint texture : used) {
    in_use_[textures_[texture].source].textures.push_back(texture);
  }
}

auto TextureCompiler::images() const -> std::vector<const Image *> {
  std::vector<const Image *> images;
  images.reserve(loaded_.size());
  for (const auto &[source, image] : loaded_) {
    images.push_back(&image);
  }
  return images;
}

void TextureCompiler::swap_stores(kernel::FlatScene &flat) {
  std::swap(loaded_, other_.images);
  std::swap(flat.textures, other_.textures);
  std::swap(flat.texture_words, other_.words);
  flat.written.textures.note_all();
  flat.written.texture_words.note_all();
}

void TextureCompiler::close_gaps(std::size_t coming_words, kernel::FlatScene &flat) {
  std::vector<Image *> images;
  std::size_t live_words = 0;
  std::size_t end = 0;
  for (auto &[source, image] : loaded_) {
    images.push_back(&image);
    live_words += image.words.end - image.words.first;
    end = std::max(end, image.words.end);
  }
  std::vector<uint> &words = flat.texture_words;
  if (end - live_words > live_words / 4 || end + coming_words > std::numeric_limits<uint>::max()) {
    std::ranges::sort(images, {}, [](const Image *image) { return image->words.first; });
    end = 0;
    for (Image *image : images) {
      const std::size_t size = image->words.end - image->words.first;
      if (image->words.first != end) {
        std::copy_n(words.data() + image->words.first, size, words.data() + end);
        flat.written.texture_words.note(end, end + size);
      }
      for (const uint texture : image->textures) {
        flat.textures[texture].offset -= static_cast<uint>(image->words.first - end);
      }
      image->words = {end, end + size};
      end += size;
    }
  }
  if (end + coming_words > std::numeric_limits<uint>::max()) {
    throw util::InputError({}, "the scene's textures take more than 16 GiB");
  }
  words.resize(end);
  if (end + coming_words > words.capacity()) {
    // Room that is never written takes no memory, and spares a later image the copying of all.
    words.reserve(end + coming_words + (end + coming_words) / 8);
  }
}

bool TextureCompiler::load(const DetailChoice &choose, JobLimits limits, kernel::FlatScene &flat,
                           util::Log &log) {
  std::map<Source, Image> missing = in_use_;
  for (auto &[source, image] : missing) {
    image.detail = choose(image.textures);
  }
  std::size_t kept_bytes = 0;
  for (auto entry = loaded_.begin(); entry != loaded_.end();) {
    const auto wanted = missing.find(entry->first);
    if (wanted != missing.end() && entry->second.detail == wanted->second.detail &&
        std::ranges::includes(entry->second.textures, wanted->second.textures)) {
      kept_bytes += entry->second.weight.whole_bytes;
      entry++->second.textures = std::move(wanted->second.textures);
      missing.erase(wanted);
    } else {
      entry = loaded_.erase(entry);
    }
  }
  if (loaded_.empty()) {
    flat.texture_words = std::vector<uint>();
  }
  std::vector<ImageJob> jobs;
  for (const auto &[source, image] : missing) {
    ImageJob &job = jobs.emplace_back(ImageJob{.detail = image.detail});
    for (const uint texture : image.textures) {
      job.requests.push_back(textures_[texture].request);
    }
  }
  if (limits.fits) {
    limits.fits = [fits = limits.fits, kept_bytes](std::size_t more) {
      return fits(kept_bytes + more);
    };
  }
  if (!run_image_jobs(scene_->authored, color_config_ ? &*color_config_ : nullptr, jobs, limits)) {
    return false;
  }

  std::size_t coming_words = 0;
  for (const ImageJob &job : jobs) {
    coming_words += job.count_words();
  }
  flat.textures.resize(textures_.size());
  flat.written.textures.note_all();
  close_gaps(coming_words, flat);
  std::vector<uint> &words = flat.texture_words;
  auto job = jobs.begin();
  for (auto &[source, image] : missing) {
    if (!job->problem.empty()) {
      log.warn_once(textures_[image.textures[0]].place, job->problem + "; magenta is used instead");
    }
    image.weight = job->weight;
    image.words = {words.size(), words.size() + job->count_words()};
    for (const std::vector<uint> &block : job->blocks) {
      append_texels(block, words);
    }
    flat.written.texture_words.note(image.words.first, image.words.end);
    for (std::size_t i = 0; i < image.textures.size(); i++) {
      flat.textures[image.textures[i]] = job->textures[i];
      flat.textures[image.textures[i]].offset += static_cast<uint>(image.words.first);
    }
    *job++ = {};
  }
  loaded_.merge(missing);
  return true;
}

} // namespace tandem::scene
