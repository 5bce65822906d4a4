// A scene with all that follows its edits, short of a session.
#pragma once

#include "scene/compile/compile.h"
#include "scene/evaluate/evaluator.h"
#include "support/scenes.h"

namespace tandem::test {

struct EditedScene {
  EditedScene(Scene scene, bool is_live) : authored(std::move(scene)), compiler({}, is_live) {
    update();
  }

  void update() {
    evaluator.update(authored);
    compiler.compile(evaluator.view(authored), {}, flat, warnings.log);
  }

  template <class Item, class Change>
  void change(std::vector<Item> Scene::*list, std::size_t index, const Change &work) {
    Item item = (authored.scene().*list)[index];
    work(item);
    authored.set(list, index, std::move(item));
  }

  AuthoredScene authored;
  Evaluator evaluator;
  Compiler compiler;
  FlatScene flat;
  Warnings warnings;
};

} // namespace tandem::test
