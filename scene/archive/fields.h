// The fields of the model's structs, for both reading and writing an archive. A file leaves out
// what has its default, so neither a name here nor a member's default may ever change. A new field
// needs a default that means what older files meant, and a line in docs/tandem-format.md.
#pragma once

#include "scene/archive/names.h"
#include "scene/archive/stored_graph.h"

namespace tandem::scene::archive {

// A util::Place is not stored: the reader sets it to where the record is in the archive.
inline constexpr std::string_view not_stored;

constexpr void fields(Of<StoredLink>, auto field) {
  field("node", &StoredLink::node);
  field("output", &StoredLink::output);
}

constexpr void fields(Of<StoredNode>, auto field) {
  field("type", &StoredNode::type);
  field("inputs", &StoredNode::inputs);
  field("links", &StoredNode::links);
}

constexpr void fields(Of<Shader>, auto field) {
  field("name", &Shader::name);
  field("nodes", &Shader::graph);
  field("emission_sampling", &Shader::emission_sampling);
  field("transparent_shadows", &Shader::transparent_shadows);
  field("bump_correction", &Shader::bump_correction);
  field("cull_back_faces", &Shader::cull_back_faces);
  field("displacement", &Shader::displacement);
  field("pass_index", &Shader::pass_index);
  field("cubic_grids", &Shader::cubic_grids);
  field("optimise", &Shader::optimise);
  field("group", &Shader::group);
}

constexpr void fields(Of<Attribute>, auto field) {
  field("name", &Attribute::name);
  field("domain", &Attribute::domain);
  field("width", &Attribute::width);
  field("values", &Attribute::values);
}

constexpr void fields(Of<MaterialSlot>, auto field) {
  field("shader", &MaterialSlot::shader);
  field("smooth", &MaterialSlot::smooth);
}

constexpr void fields(Of<MotionStep>, auto field) {
  field("positions", &MotionStep::positions);
  field("normals", &MotionStep::normals);
  field("radii", &MotionStep::radii);
}

constexpr void fields(Of<Dicing>, auto field) {
  field("scheme", &Dicing::scheme);
  field("pixel_size", &Dicing::pixel_size);
  field("edge_length", &Dicing::edge_length);
  field("offscreen_scale", &Dicing::offscreen_scale);
  field("max_level", &Dicing::max_level);
  field("camera", &Dicing::camera);
  field("keeps_corners", &Dicing::keeps_corners);
  field("uv_smoothing", &Dicing::uv_smoothing);
  field("crease_edges", &Dicing::crease_edges);
  field("edge_sharpness", &Dicing::edge_sharpness);
  field("vertex_sharpness", &Dicing::vertex_sharpness);
}

constexpr void fields(Of<VoxelGrid>, auto field) {
  field("name", &VoxelGrid::name);
  field("transform", &VoxelGrid::transform);
  field("width", &VoxelGrid::width);
  field("block_size", &VoxelGrid::block_size);
  field("block_origins", &VoxelGrid::block_origins);
  field("values", &VoxelGrid::values);
  field("tiles", &VoxelGrid::tiles);
  field("tile_values", &VoxelGrid::tile_values);
  field("background", &VoxelGrid::background);
  field("active", &VoxelGrid::active);
}

constexpr void fields(Of<Volume>, auto field) {
  field("grids", &Volume::grids);
  field("vdb", &Volume::vdb);
  field("vdb_name", &Volume::vdb_name);
  field("clipping", &Volume::clipping);
  field("vdb_shift", &Volume::vdb_shift);
  field("aliases", &Volume::aliases);
  field("keeps_opacity", &Volume::keeps_opacity);
  field("velocity", &Volume::velocity);
  field("velocity_scale", &Volume::velocity_scale);
  field("grid_time", &Volume::grid_time);
}

constexpr void fields(Of<SplatStep>, auto field) {
  field("scales", &SplatStep::scales);
  field("rotations", &SplatStep::rotations);
  field("opacities", &SplatStep::opacities);
  field("bases", &SplatStep::bases);
}

constexpr void fields(Of<Splats>, auto field) {
  field("scales", &Splats::scales);
  field("rotations", &Splats::rotations);
  field("opacities", &Splats::opacities);
  field("harmonics", &Splats::harmonics);
  field("attribute", &Splats::attribute);
  field("motion", &Splats::motion);
}

constexpr void fields(Of<Mesh>, auto field) {
  field(not_stored, &Mesh::place);
  field("positions", &Mesh::positions);
  field("normals", &Mesh::normals);
  field("triangles", &Mesh::triangles);
  field("slots", &Mesh::slots);
  field("triangle_slots", &Mesh::triangle_slots);
  field("continues_polygon", &Mesh::continues_polygon);
  field("attributes", &Mesh::attributes);
  field("kind", &Mesh::kind);
  field("radii", &Mesh::radii);
  field("curve_sizes", &Mesh::curve_sizes);
  field("ribbon_subdivisions", &Mesh::ribbon_subdivisions);
  field("motion", &Mesh::motion);
  field("dicing", &Mesh::dicing);
  field("volume", &Mesh::volume);
  field("splats", &Mesh::splats);
}

constexpr void fields(Of<Links>, auto field) {
  field("receiver_set", &Links::receiver_set);
  field("blocker_set", &Links::blocker_set);
  field("unlit_sets", &Links::unlit_sets);
  field("unblocking_sets", &Links::unblocking_sets);
  field("light_group", &Links::light_group);
  field("is_caustics_light", &Links::is_caustics_light);
  field("is_caustics_caster", &Links::is_caustics_caster);
  field("is_caustics_receiver", &Links::is_caustics_receiver);
}

constexpr void fields(Of<Object>, auto field) {
  field("mesh", &Object::mesh);
  field("transform", &Object::transform);
  field("terminator_offset", &Object::terminator_offset);
  field("terminator_shading_offset", &Object::terminator_shading_offset);
  field("hidden_from", RayMask<Object>{&Object::hidden_from});
  field("holdout", &Object::holdout);
  field("color", &Object::color);
  field("alpha", &Object::alpha);
  field("pass_index", &Object::pass_index);
  field("random_id", &Object::random_id);
  field("instancer_generated", &Object::instancer_generated);
  field("instancer_uv", &Object::instancer_uv);
  field("catches_shadows", &Object::catches_shadows);
  field("is_loose", &Object::is_loose);
  field("motion", &Object::motion);
  field("name", &Object::name);
  field("asset", &Object::asset);
  field("instances", &Object::instances);
  field("attributes", &Object::attributes);
  field("links", &Object::links);
  field("ambient_distance", &Object::ambient_distance);
  field("group", &Object::group);
  field("hidden_from_when_shown", RayMask<Object>{&Object::hidden_from_when_shown});
}

constexpr void fields(Of<Instances>, auto field) {
  field("transforms", &Instances::transforms);
  field("random_ids", &Instances::random_ids);
  field("colors", &Instances::colors);
  field("attributes", &Instances::attributes);
}

constexpr void fields(Of<Light>, auto field) {
  field(not_stored, &Light::place);
  field("type", &Light::type);
  field("transform", &Light::transform);
  field("shader", &Light::shader);
  field("strength", &Light::strength);
  field("normalize", &Light::normalize);
  field("visible_to_bounces", &Light::visible_to_bounces);
  field("hidden_from", RayMask<Light>{&Light::hidden_from});
  field("casts_shadow", &Light::casts_shadow);
  field("max_bounces", &Light::max_bounces);
  field("catches_shadows", &Light::catches_shadows);
  field("color", &Light::color);
  field("alpha", &Light::alpha);
  field("pass_index", &Light::pass_index);
  field("random_id", &Light::random_id);
  field("attributes", &Light::attributes);
  field("name", &Light::name);
  field("radius", &Light::radius);
  field("is_sphere", &Light::is_sphere);
  field("spot_angle", &Light::spot_angle);
  field("spot_smooth", &Light::spot_smooth);
  field("spot_fades_squared", &Light::spot_fades_squared);
  field("width", &Light::width);
  field("height", &Light::height);
  field("is_ellipse", &Light::is_ellipse);
  field("spread", &Light::spread);
  field("is_portal", &Light::is_portal);
  field("sun_angle", &Light::sun_angle);
  field("links", &Light::links);
  field("group", &Light::group);
  field("hidden_from_when_shown", RayMask<Light>{&Light::hidden_from_when_shown});
}

constexpr void fields(Of<util::Raster>, auto field) {
  field("width", &util::Raster::width);
  field("height", &util::Raster::height);
  field("channels", &util::Raster::channels);
  field("type", &util::Raster::type);
  field("premultiplied", &util::Raster::premultiplied);
  field("bytes", &util::Raster::bytes);
}

constexpr void fields(Of<World>, auto field) {
  field("importance_sampled", &World::importance_sampled);
  field("map_width", &World::map_width);
  field("hidden_from", RayMask<World>{&World::hidden_from});
  field("casts_shadow", &World::casts_shadow);
  field("max_bounces", &World::max_bounces);
  field("light_group", &World::light_group);
  field("is_caustics_light", &World::is_caustics_light);
}

constexpr void fields(Of<Aperture>, auto field) {
  field("radius", &Aperture::radius);
  field("focus_distance", &Aperture::focus_distance);
  field("blades", &Aperture::blades);
  field("rotation", &Aperture::rotation);
  field("ratio", &Aperture::ratio);
}

constexpr void fields(Of<Panorama>, auto field) {
  field("type", &Panorama::type);
  field("longitude", &Panorama::longitude);
  field("latitude", &Panorama::latitude);
  field("cylinder_longitude", &Panorama::cylinder_longitude);
  field("cylinder_height", &Panorama::cylinder_height);
  field("fisheye_field_of_view", &Panorama::fisheye_field_of_view);
  field("fisheye_focal_length", &Panorama::fisheye_focal_length);
  field("sensor_width", &Panorama::sensor_width);
  field("sensor_height", &Panorama::sensor_height);
  field("polynomial", &Panorama::polynomial);
}

constexpr void fields(Of<Stereo>, auto field) {
  field("eye_offset", &Stereo::eye_offset);
  field("convergence_distance", &Stereo::convergence_distance);
  field("pole_merge_from", &Stereo::pole_merge_from);
  field("pole_merge_to", &Stereo::pole_merge_to);
}

constexpr void fields(Of<Camera>, auto field) {
  field(not_stored, &Camera::place);
  field("transform", &Camera::transform);
  field("type", &Camera::type);
  field("width", &Camera::width);
  field("height", &Camera::height);
  field("field_of_view", &Camera::field_of_view);
  field("shift_x", &Camera::shift_x);
  field("shift_y", &Camera::shift_y);
  field("frame_scale_x", &Camera::frame_scale_x);
  field("frame_scale_y", &Camera::frame_scale_y);
  field("window", &Camera::window);
  field("near_clip", &Camera::near_clip);
  field("far_clip", &Camera::far_clip);
  field("aperture", &Camera::aperture);
  field("panorama", &Camera::panorama);
  field("motion", &Camera::motion);
  field("zoom", &Camera::zoom);
  field("shutter_curve", &Camera::shutter_curve);
  field("row_exposure", &Camera::row_exposure);
  field("stereo", &Camera::stereo);
  field("distortion", &Camera::distortion);
}

constexpr void fields(Of<NamedCamera>, auto field) {
  field("name", &NamedCamera::name);
  field("camera", &NamedCamera::camera);
  field("aspect", &NamedCamera::aspect);
}

constexpr void fields(Of<Film>, auto field) {
  field("exposure", &Film::exposure);
  field("filter", &Film::filter);
  field("filter_width", &Film::filter_width);
  field("transparent_background", &Film::transparent_background);
  field("transparent_glass_roughness", &Film::transparent_glass_roughness);
  field("mist_falloff", &Film::mist_falloff);
  field("pass_alpha_threshold", &Film::pass_alpha_threshold);
  field("cryptomatte_levels", &Film::cryptomatte_levels);
  field("motion_spans_frames", &Film::motion_spans_frames);
  field("guides_follow_reflections", &Film::guides_follow_reflections);
  field("guides_weigh_roughness", &Film::guides_weigh_roughness);
  field("even_first_scattering", &Film::even_first_scattering);
  field("working_space", &Film::working_space);
}

constexpr void fields(Of<Integrator>, auto field) {
  field("samples", &Integrator::samples);
  field("seed", &Integrator::seed);
  field("min_bounces", &Integrator::min_bounces);
  field("max_bounces", &Integrator::max_bounces);
  field("max_diffuse_bounces", &Integrator::max_diffuse_bounces);
  field("max_glossy_bounces", &Integrator::max_glossy_bounces);
  field("max_transmission_bounces", &Integrator::max_transmission_bounces);
  field("max_volume_bounces", &Integrator::max_volume_bounces);
  field("min_transparent_bounces", &Integrator::min_transparent_bounces);
  field("max_transparent_bounces", &Integrator::max_transparent_bounces);
  field("clamp_direct", &Integrator::clamp_direct);
  field("clamp_indirect", &Integrator::clamp_indirect);
  field("strategy", &Integrator::strategy);
  field("use_light_tree", &Integrator::use_light_tree);
  field("filter_glossy", &Integrator::filter_glossy);
  field("reflective_caustics", &Integrator::reflective_caustics);
  field("refractive_caustics", &Integrator::refractive_caustics);
  field("rough_diffuse", &Integrator::rough_diffuse);
  field("cubic_bump_correction", &Integrator::cubic_bump_correction);
  field("widens_beams", &Integrator::widens_beams);
  field("ambient_bounces", &Integrator::ambient_bounces);
  field("ambient_factor", &Integrator::ambient_factor);
  field("ambient_added", &Integrator::ambient_added);
  field("ambient_distance", &Integrator::ambient_distance);
}

constexpr void fields(Of<Bone>, auto field) {
  field("parent", &Bone::parent);
  field("fixed", &Bone::fixed);
  field("translation", &Bone::translation);
  field("rotation", &Bone::rotation);
  field("scale", &Bone::scale);
  field("morph_weights", &Bone::morph_weights);
}

constexpr void fields(Of<Attachment>, auto field) {
  field("kind", &Attachment::kind);
  field("index", &Attachment::index);
  field("bone", &Attachment::bone);
  field("offset", &Attachment::offset);
  field("target", &Attachment::target);
  field("up_target", &Attachment::up_target);
}

constexpr void fields(Of<Shape>, auto field) {
  field("positions", &Shape::positions);
  field("normals", &Shape::normals);
  field("attributes", &Shape::attributes);
}

constexpr void fields(Of<Joint>, auto field) {
  field("bone", &Joint::bone);
  field("inverse_bind", &Joint::inverse_bind);
}

constexpr void fields(Of<Deformer>, auto field) {
  field("mesh", &Deformer::mesh);
  field("bone", &Deformer::bone);
  field("rest", &Deformer::rest);
  field("morph_targets", &Deformer::morph_targets);
  field("joints", &Deformer::joints);
  field("influences", &Deformer::influences);
  field("joint_indices", &Deformer::joint_indices);
  field("joint_weights", &Deformer::joint_weights);
  field("dual_quaternion_shares", &Deformer::dual_quaternion_shares);
}

constexpr void fields(Of<Track>, auto field) {
  field("bone", &Track::bone);
  field("property", &Track::property);
  field("interpolation", &Track::interpolation);
  field("times", &Track::times);
  field("values", &Track::values);
}

constexpr void fields(Of<Animation>, auto field) {
  field("name", &Animation::name);
  field("tracks", &Animation::tracks);
}

constexpr void fields(Of<Rig>, auto field) {
  field("bones", &Rig::bones);
  field("attachments", &Rig::attachments);
  field("deformers", &Rig::deformers);
  field("animations", &Rig::animations);
}

constexpr void fields(Of<Group>, auto field) {
  field("id", &Group::id);
  field("name", &Group::name);
  field("class_id", &Group::class_id);
  field("class_name", &Group::class_name);
  field("transform", &Group::transform);
  field("hidden", &Group::hidden);
  field("rig", &Group::rig);
  field("animation", &Group::animation);
  field("time", &Group::time);
}

constexpr void fields(Of<Setup>, auto field) {
  field("from_file_axes", &Setup::from_file_axes);
  field("origin", &Setup::origin);
  field("needs_camera", &Setup::needs_camera);
  field("needs_world", &Setup::needs_world);
  field("lamp_units", &Setup::lamp_units);
  field("frame", &Setup::frame);
  field("frames_per_second", &Setup::frames_per_second);
  field("animation", &Setup::animation);
  field("camera", &Setup::camera);
  field("size_is_chosen", &Setup::size_is_chosen);
  field("look_from", &Setup::look_from);
  field("look_at", &Setup::look_at);
  field("up", &Setup::up);
  field("field_of_view", &Setup::field_of_view);
  field("environment", &Setup::environment);
  field("environment_strength", &Setup::environment_strength);
  field("environment_rotation", &Setup::environment_rotation);
  field("sun", &Setup::sun);
  field("sun_azimuth", &Setup::sun_azimuth);
  field("sun_elevation", &Setup::sun_elevation);
  field("sun_strength", &Setup::sun_strength);
  field("ground", &Setup::ground);
  field("ground_catches_shadows", &Setup::ground_catches_shadows);
  field("shutter", &Setup::shutter);
  field("turntable_frames", &Setup::turntable_frames);
}

constexpr void fields(Of<BakedView>, auto field) {
  field("name", &BakedView::name);
  field("display", &BakedView::display);
  field("scale", &BakedView::scale);
  field("table", &BakedView::table);
}

constexpr void fields(Of<OutputSettings>, auto field) {
  field("passes", &OutputSettings::passes);
  field("mist_start", &OutputSettings::mist_start);
  field("mist_depth", &OutputSettings::mist_depth);
  field("noise_threshold", &OutputSettings::noise_threshold);
  field("min_samples", &OutputSettings::min_samples);
  field("time_limit_seconds", &OutputSettings::time_limit_seconds);
  field("denoise", &OutputSettings::denoise);
  field("region", &OutputSettings::region);
  field("crop_to_region", &OutputSettings::crop_to_region);
  field("view", &OutputSettings::view);
}

constexpr void fields(Of<Bake>, auto field) {
  field("object", &Bake::object);
  field("triangles", &Bake::triangles);
  field("weights", &Bake::weights);
  field("steps", &Bake::steps);
  field("view", &Bake::view);
  field("diffuse", &Bake::diffuse);
  field("glossy", &Bake::glossy);
  field("transmission", &Bake::transmission);
  field("emission", &Bake::emission);
  field("direct_light", &Bake::direct_light);
  field("shows_roughness", &Bake::shows_roughness);
}

constexpr void fields(Of<Scene>, auto field) {
  field("shaders", &Scene::shaders);
  field("meshes", &Scene::meshes);
  field("instances", &Scene::instances);
  field("objects", &Scene::objects);
  field("lights", &Scene::lights);
  field("images", &Scene::images);
  field("files", &Scene::files);
  field("world", &Scene::world);
  field("camera", &Scene::camera);
  field("cameras", &Scene::cameras);
  field("film", &Scene::film);
  field("integrator", &Scene::integrator);
  field("rig", &Scene::rig);
  field("setup", &Scene::setup);
  field("output", &Scene::output);
  field("bake", &Scene::bake);
  field("groups", &Scene::groups);
  field("group_rigs", &Scene::group_rigs);
}

} // namespace tandem::scene::archive
