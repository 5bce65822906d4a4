// Nodes that are not supported. See scene/shader/node_list.h.
#pragma once

#define STAND_IN_NODE_LIST(X) X(radial_tiling)
