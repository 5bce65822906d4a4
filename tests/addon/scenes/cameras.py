"""Projections, depth of field, motion and views."""

import bpy
from studio import aim, assign, ball, glow, node, place, shape


def landmarks():
    checks = glow(lambda tree: node(tree, "TexChecker", {1: (1, 0.5, 0.1, 1), "Scale": 9.3}))
    shape("plane", material=checks, size=16)
    colors = glow(lambda tree: node(tree, "TexCoord"))
    return [ball(x, colors, y) for x, y in ((-1.5, -3), (0, 0), (2, 3))]


def scene_shift_and_fit(scene):
    landmarks()
    assign(scene.camera.data, sensor_fit="VERTICAL", sensor_height=30, shift_x=0.2, shift_y=-0.1)
    assign(scene.camera.data, clip_start=5.8, clip_end=13)
    scene.camera.scale = 2, 2, 2


def scene_portrait_with_wide_pixels(scene):
    landmarks()
    assign(scene.render, resolution_x=48, resolution_y=96, pixel_aspect_x=1.5)
    assign(scene.camera.data, shift_x=-0.1, shift_y=0.05)


def scene_mesh_as_camera(scene):
    landmarks()
    assign(scene.render, resolution_x=48, resolution_y=96, pixel_aspect_x=1.5)
    eye = shape("torus", material=glow(lambda tree: node(tree, "TexCoord")), minor_radius=0.4)
    assign(eye, location=scene.camera.location, rotation_euler=scene.camera.rotation_euler)
    eye.scale = 0.02, 0.004, 0.1
    scene.camera = eye


def scene_spot_as_camera(scene):
    landmarks()
    eye = place(assign(bpy.data.lights.new("Eye", "SPOT"), spot_size=1.1))
    assign(eye, location=scene.camera.location, rotation_euler=scene.camera.rotation_euler)
    scene.camera = eye


def scene_orthographic(scene):
    landmarks()
    assign(scene.camera.data, type="ORTHO", ortho_scale=7, shift_x=0.1)
    assign(scene.camera.data.dof, use_dof=True, aperture_fstop=1.5, focus_distance=8)


def scene_depth_of_field(scene):
    depth = assign(scene.camera.data.dof, use_dof=True, focus_object=landmarks()[0])
    assign(depth, aperture_fstop=0.08, aperture_blades=3, aperture_rotation=0.4, aperture_ratio=2)


def scene_equirectangular(scene):
    landmarks()
    assign(scene.camera.data, type="PANO", panorama_type="EQUIRECTANGULAR", longitude_min=-1)


def scene_fisheye(scene):
    landmarks()
    assign(scene.camera.data, type="PANO", panorama_type="FISHEYE_EQUISOLID", fisheye_lens=14)


def animate(placed, path, *values):
    for frame, value in enumerate(values, start=1):
        setattr(placed, path, value)
        placed.keyframe_insert(path, frame=frame)


def scene_object_motion(scene):
    near, middle, _ = landmarks()
    assign(scene.render, use_motion_blur=True, motion_blur_shutter=1)
    animate(near, "location", (-3, -3, 0.7), (-1, -3, 1.5), (1, -3, 0.7))
    near.cycles.motion_steps = 3
    middle.parent = place(None)
    middle.location.x = 1.5
    animate(middle.parent, "rotation_euler", (0, 0, -1.5), (0, 0, 0), (0, 0, 1.5))
    scene.frame_set(2)


def scene_camera_motion(scene):
    landmarks()
    assign(scene.render, use_motion_blur=True, motion_blur_position="START")
    animate(scene.camera, "location", (0, -8, 3.5), (1, -8, 3.5), (3, -8, 4))
    scene.frame_set(2)


def stereo(scene, **values):
    scene.render.use_multiview = True
    assign(scene.camera.data.stereo, interocular_distance=1.2, convergence_distance=7)
    assign(scene.camera.data.stereo, **values)
    return landmarks()


def scene_stereo_off_axis_with_passes(scene):
    stereo(scene, convergence_mode="OFFAXIS", pivot="CENTER")
    assign(scene.camera.data, sensor_fit="VERTICAL", shift_x=0.1)
    assign(scene.view_layers[0], use_pass_z=True, use_pass_cryptomatte_object=True)
    scene.cycles.use_denoising = True


def scene_stereo_toe_in_with_focus_and_motion(scene):
    near, _, _ = stereo(scene, convergence_mode="TOE", pivot="RIGHT", interocular_distance=3)
    assign(scene.camera.data.dof, use_dof=True, focus_object=near, aperture_fstop=0.2)
    scene.render.use_motion_blur = True
    animate(scene.camera, "location", (0, -8, 3.5), (1, -8, 3.5), (3, -8, 4))
    scene.frame_set(2)


def scene_stereo_parallel_in_a_region(scene):
    stereo(scene, convergence_mode="PARALLEL", pivot="LEFT")
    assign(scene.render, use_border=True, border_min_x=0.25, border_max_y=0.75)


def scene_stereo_orthographic(scene):
    stereo(scene, convergence_mode="OFFAXIS", pivot="LEFT")
    assign(scene.camera.data, type="ORTHO", ortho_scale=9)


def scene_views_by_camera_suffix(scene):
    landmarks()
    assign(scene.render, use_multiview=True, views_format="MULTIVIEW", use_motion_blur=True)
    scene.render.views.new("above").camera_suffix = "_A"
    scene.camera.name = "eye_L"
    wide = assign(bpy.data.cameras.new("wide"), type="PANO", panorama_type="FISHEYE_EQUISOLID")
    aim(place(wide, (2, -5, 2), "eye_R"))
    above = aim(place(bpy.data.cameras.new("above"), (0, -3, 12), "eye_A"))
    animate(above, "location", (-1, -3, 12), (0, -3, 12), (2, -3, 12))
    scene.frame_set(2)


def scene_spherical_stereo(scene):
    stereo(scene, use_spherical_stereo=True, convergence_mode="OFFAXIS", use_pole_merge=True)
    assign(scene.camera.data.stereo, pole_merge_angle_from=0.3, pole_merge_angle_to=1.1)
    assign(scene.camera.data, type="PANO", panorama_type="EQUIRECTANGULAR")
    assign(scene.camera, location=(0, -2, 2), rotation_euler=(1.4, 0, 0.2))


def scene_spherical_stereo_in_perspective(scene):
    stereo(scene, use_spherical_stereo=True, convergence_mode="PARALLEL")
    scene.camera.data.lens = 24
