// Procedural textures. See scene/shader/node_list.h.
#pragma once

#define PATTERN_NODE_LIST(X) X(checker_texture)
