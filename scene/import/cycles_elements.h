// Readers for the elements of Cycles XML that do not nest.
#pragma once

#include "scene/import/xml_element.h"
#include "scene/model/scene.h"

namespace tandem::scene {

// Each of these adds to what earlier elements set.
void read_camera(XmlElement &element, const Matrix &transform, Camera &camera);
void read_film(XmlElement &element, Film &film);
void read_integrator(XmlElement &element, Integrator &integrator);
void read_object(XmlElement &element, Object &object);
void read_background(XmlElement &element, Scene &scene);

void read_light(XmlElement &element, const Matrix &transform, Index shader, Scene &scene);
Shader read_shader(XmlElement &element);

// The attribute `visibility`, a mask of Cycles' kinds of ray, as the RAY_* bits that it lacks.
void read_visibility(XmlElement &element, Index &hidden_from);

// From the children of a <shader> or <background>.
ShaderGraph read_graph(const XmlElement &element);

} // namespace tandem::scene
