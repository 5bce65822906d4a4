// The scene as it is rendered at one frame, which is all that the compiler sees. It is a view: an
// item that evaluation leaves alone is the authored one, and takes no memory of its own.
#pragma once

#include "scene/authored/stamps.h"
#include "scene/model/scene.h"

#include <iterator>
#include <memory>

namespace tandem::scene {

// The items of one list that evaluation has made anew, by their indices.
template <class Item> struct Replacements {
  struct Entry {
    std::shared_ptr<const Item> item;
    CachedWork work;
  };
  std::map<Index, Entry> entries;
  CachedWork work;
};

template <class Item> class EvaluatedList {
public:
  struct Iterator {
    using iterator_category = std::forward_iterator_tag;
    using value_type = Item;
    using difference_type = std::ptrdiff_t;
    using pointer = const Item *;
    using reference = const Item &;

    const Item &operator*() const { return (*list)[index]; }
    Iterator &operator++() { return *this = {list, index + 1}; }
    Iterator operator++(int) { return {list, index++}; }
    bool operator==(const Iterator &) const = default;

    const EvaluatedList *list = nullptr;
    std::size_t index = 0;
  };

  EvaluatedList(const std::vector<Item> &authored, const ListStamps &stamps,
                const Replacements<Item> *replacements = nullptr)
      : authored_(&authored), stamps_(&stamps),
        replacements_(replacements != nullptr && !replacements->entries.empty() ? replacements
                                                                                : nullptr) {}

  // With items that the compiler has made of these. Their revision must cover this list's.
  [[nodiscard]] EvaluatedList with_derived(const Replacements<Item> &derived) const {
    EvaluatedList list = *this;
    if (!derived.entries.empty()) {
      list.derived_.push_back(&derived);
    }
    return list;
  }

  const Item &operator[](std::size_t index) const {
    const auto *entry = find(index);
    return entry != nullptr ? *entry->item : (*authored_)[index];
  }
  [[nodiscard]] std::size_t size() const { return authored_->size(); }
  [[nodiscard]] bool empty() const { return authored_->empty(); }
  [[nodiscard]] Iterator begin() const { return {this, 0}; }
  [[nodiscard]] Iterator end() const { return {this, size()}; }
  [[nodiscard]] const std::vector<Item> &authored() const { return *authored_; }

  [[nodiscard]] Id id(std::size_t index) const { return stamps_->items[index].id; }
  [[nodiscard]] Revision revision(std::size_t index) const {
    const auto *entry = find(index);
    return entry != nullptr ? entry->work.revision() : stamps_->items[index].revision;
  }
  // Of the whole list.
  [[nodiscard]] Revision revision() const {
    const Replacements<Item> *latest = derived_.empty() ? replacements_ : derived_.back();
    return latest != nullptr ? latest->work.revision() : stamps_->revision;
  }

  // Whether it is expected to differ in the next frame.
  [[nodiscard]] bool is_animated(std::size_t index) const {
    return find_in(replacements_, index) != nullptr;
  }
  [[nodiscard]] bool is_animated() const { return replacements_ != nullptr; }

private:
  using Entry = typename Replacements<Item>::Entry;

  static const Entry *find_in(const Replacements<Item> *items, std::size_t index) {
    if (items == nullptr) {
      return nullptr;
    }
    const auto entry = items->entries.find(static_cast<Index>(index));
    return entry != items->entries.end() ? &entry->second : nullptr;
  }

  [[nodiscard]] const Entry *find(std::size_t index) const {
    const Entry *entry = find_in(replacements_, index);
    for (const Replacements<Item> *items : derived_) {
      const Entry *derived = find_in(items, index);
      entry = derived != nullptr ? derived : entry;
    }
    return entry;
  }

  const std::vector<Item> *authored_;
  const ListStamps *stamps_;
  const Replacements<Item> *replacements_;
  std::vector<const Replacements<Item> *> derived_;
};

// Valid until the authored scene next changes.
struct EvaluatedScene {
  // A scene as it stands, with no history: everything in it counts as new.
  EvaluatedScene(const Scene &scene); // NOLINT(*-explicit-*)
  EvaluatedScene(const Scene &scene, std::shared_ptr<const SceneStamps> its_stamps,
                 bool has_catcher);

  // A copy that owns its items.
  [[nodiscard]] Scene to_scene() const;

  const Scene &authored;
  std::shared_ptr<const SceneStamps> stamps; // Those of the lists are in the lists.
  EvaluatedList<Shader> shaders;
  EvaluatedList<Mesh> meshes;
  EvaluatedList<Instances> instances;
  EvaluatedList<Object> objects;
  EvaluatedList<Light> lights;
  EvaluatedList<NamedCamera> cameras;
  Camera camera; // A preview may change its size, which its revision does not cover.
  Revision camera_revision;
  const World &world = authored.world;
  const Film &film = authored.film;
  const Integrator &integrator = authored.integrator;
  bool has_shadow_catcher;
  bool motion_spans_frames = film.motion_spans_frames;
};

} // namespace tandem::scene
