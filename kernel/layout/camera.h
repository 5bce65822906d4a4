// The camera, and the filter of its pixels.
#pragma once

#include "kernel/layout/motion.h"

KERNEL_BEGIN

// How a point of the film becomes a direction, and what the film's x and y then measure.
enum {
  VIEW_PERSPECTIVE,  // The plane one unit in front of the camera.
  VIEW_ORTHOGRAPHIC, // The camera's own plane.
  VIEW_SPHERE,       // Longitude and latitude.
  VIEW_CYLINDER,     // Longitude, and the height on a cylinder of radius one.
  VIEW_CUBE_FACE,    // The angles to the right and upwards.
  VIEW_POLYNOMIAL,   // The angle from the axis is a polynomial of the radius.
  VIEW_EQUISOLID,    // The radius is the sine of half that angle.
  VIEW_MIRROR_BALL,  // The same, about another axis.
};

#define FISHEYE_TERMS 5
#define FILTER_STEPS 1024
#define SHUTTER_STEPS 64

// What a camera may have beyond a pinhole's perspective and a box filter.
typedef struct {
  uint view;
  float film_x, film_y; // At the centre of the frame.
  float film_width, film_height;
  float window_x, window_y; // The window coordinates of that centre.
  float fisheye_limit;      // The largest angle from the axis.
  float fisheye_terms[FISHEYE_TERMS];
  float aperture_x, aperture_y; // Radii; zero for a pinhole.
  float focus_distance;
  float blades;      // Zero for a round aperture.
  float blade_turns; // Their rotation, in whole turns.
  float beam_width;  // Of an orthographic camera's pixel, in the world; else zero.
  // Into tables, or NO_INDEX for a box: FILTER_STEPS + 1 quantiles of the filter, from 0 to 1.
  uint filter;
  uint is_distorted;
  float radial[3], radial_divisor[3]; // Of the radius to the powers 2, 4 and 6.
  float tangential_x, tangential_y;
  uint unused[3];
} KernelOptics;

typedef struct {
  float times[SHUTTER_STEPS + 1]; // The quantiles of the shutter's curve.
  float row_exposure;
  // What the film's size gains when the shutter opens, and when it closes.
  float opening_zoom, closing_zoom;
} KernelShutter;

// As scene::Stereo.
typedef struct {
  float eye_offset;
  float convergence_distance;
  float pole_merge_from, pole_merge_to;
} KernelStereo;

typedef struct {
  Transform to_world;
  Transform to_camera;
  uint width;
  uint height;
  float pixel_size;   // On the plane one unit in front of a perspective camera; else zero.
  float filter_width; // In pixels, to where the filter ends.
  float near_clip;
  float far_clip;
  KernelOptics optics;
  KernelMotion motion;
  KernelShutter shutter; // Needs the feature CAMERAS too, as do the next.
  KernelStereo stereo;
  float window[4]; // As scene::Camera's.
} KernelCamera;
ASSERT_SIZE(KernelCamera, 560);

KERNEL_END
