"""Every property of Blender 4.2 to 5.3 that could bear on a render, by the type that has it."""

from .verdicts import Named, Verdicts

HOMOGENEOUS = Named("Volumes keep their textures, though they are marked as homogeneous")


SCENE = {
    "CyclesRenderSettings": Verdicts(
        translated="""
            samples preview_samples preview_pause use_sample_subset sample_offset
            sample_subset_length use_layer_samples=USE|BOUNDED|IGNORE time_limit seed
            use_animated_seed use_adaptive_sampling adaptive_threshold adaptive_min_samples
            use_preview_adaptive_sampling preview_adaptive_threshold preview_adaptive_min_samples
            use_denoising use_preview_denoising preview_denoising_start_sample
            use_light_tree min_light_bounces
            min_transparent_bounces max_bounces diffuse_bounces glossy_bounces transmission_bounces
            volume_bounces transparent_max_bounces caustics_reflective caustics_refractive
            blur_glossy sample_clamp_direct sample_clamp_indirect film_exposure
            film_transparent_glass film_transparent_roughness
            pixel_filter_type=BOX|GAUSSIAN|BLACKMAN_HARRIS filter_width use_pixel_jitter
            dicing_rate preview_dicing_rate max_subdivisions dicing_camera offscreen_dicing_scale
            rolling_shutter_type=NONE|TOP rolling_shutter_duration
            use_fast_gi fast_gi_method=REPLACE|ADD ao_bounces ao_bounces_render
            use_camera_cull camera_cull_margin use_distance_cull distance_cull_margin
            texture_limit=OFF|128|256|512|1024|2048|4096|8192 texture_resolution
            texture_limit_render=OFF|128|256|512|1024|2048|4096|8192 texture_resolution_render
        """,
        no_effect="""
            device feature_set shading_system denoiser denoising_prefilter denoising_quality
            denoising_input_passes denoising_use_gpu preview_denoiser preview_denoising_prefilter
            preview_denoising_quality preview_denoising_input_passes
            preview_denoising_use_gpu preview_denoising_upscale_quality sampling_pattern
            scrambling_distance preview_scrambling_distance auto_scrambling_distance
            light_sampling_threshold direct_light_sampling_type volume_step_rate
            volume_preview_step_rate volume_max_steps bake_type use_auto_tile tile_size
            debug_bvh_type debug_use_spatial_splits debug_use_hair_bvh debug_use_compact_bvh
            debug_bvh_time_steps debug_use_cpu_avx2 debug_use_cpu_sse42 debug_bvh_layout
            debug_use_cuda_adaptive_compile debug_use_optix_debug debug_use_hip_adaptive_compile
            debug_use_metal_adaptive_compile debug_use_texture_cache_eviction
            debug_texture_cache_preserve_unused use_guiding
            use_deterministic_guiding guiding_distribution_type guiding_directional_sampling_type
            use_surface_guiding surface_guiding_probability use_volume_guiding
            guiding_training_samples volume_guiding_probability use_guiding_direct_light
            use_guiding_mis_weights guiding_roughness_threshold
        """,
        named={"volume_biased": Named("Volumes are tracked exactly, and not in biased steps")},
    ),
    "CyclesCurveRenderSettings": Verdicts(
        translated="shape=RIBBONS|THICK|THICK_LINEAR subdivisions"
    ),
    "RenderSettings": Verdicts(
        translated="""
            pixel_aspect_x pixel_aspect_y film_transparent use_border border_min_x border_min_y
            border_max_x border_max_y use_motion_blur motion_blur_shutter
            motion_blur_position=START|CENTER|END threads threads_mode=AUTO|FIXED
            preview_pixel_size=AUTO|1|2|4|8 motion_blur_shutter_curve
        """,
        by_blender="""
            engine resolution_x resolution_y resolution_percentage use_crop_to_border fps fps_base
            frame_map_old frame_map_new use_single_layer use_simplify simplify_subdivision
            simplify_subdivision_render use_simplify_normals use_compositing use_sequencer
            compositor_device compositor_precision compositor_denoise_device
            compositor_denoise_preview_quality compositor_denoise_final_quality
            use_compositor_frames_cache sequencer_gl_preview use_sequencer_override_scene_strip
            image_settings ffmpeg filepath save_output use_file_extension use_placeholder
            use_overwrite use_render_cache dither_intensity ppm_factor ppm_base metadata_input
            use_stamp use_stamp_labels use_stamp_time use_stamp_date use_stamp_frame
            use_stamp_frame_range use_stamp_camera use_stamp_lens use_stamp_scene use_stamp_note
            use_stamp_marker use_stamp_filename use_stamp_sequencer_strip use_stamp_render_time
            use_stamp_memory use_stamp_hostname stamp_note_text stamp_font_size stamp_foreground
            stamp_background use_multiview views stereo_views views_format
            bake bake_type use_bake_selected_to_active use_bake_clear bake_margin bake_margin_type
            bake_bias use_bake_multires use_bake_lores_mesh bake_samples use_bake_user_scale
            bake_user_scale simplify_child_particles simplify_child_particles_render
        """,
        no_effect="""
            filter_size hair_type hair_subdiv use_high_quality_normals anisotropic_filter
            use_lock_interface use_persistent_data use_texture_cache
            use_auto_generate_texture_cache
        """,
        of_named="""
            line_thickness_mode line_thickness
            simplify_volumes simplify_gpencil simplify_gpencil_onplay simplify_gpencil_antialiasing
            simplify_gpencil_view_fill simplify_gpencil_modifier simplify_gpencil_shader_fx
            simplify_gpencil_tint
        """,
        named={
            "use_freestyle": Named(
                "Blender draws Freestyle lines itself, and translucent ones may be fainter",
                lambda _, graph: graph.view_layer.use_freestyle,
            ),
        },
    ),
}

VIEW_LAYER = {
    "ViewLayer": Verdicts(
        translated="""
            samples material_override world_override use_solid use_sky use_strand use_volumes
            use_motion_blur aovs use_pass_z use_pass_mist use_pass_position use_pass_normal
            use_pass_uv use_pass_object_index use_pass_material_index use_pass_emit
            use_pass_environment use_pass_diffuse_direct use_pass_diffuse_indirect
            use_pass_diffuse_color use_pass_glossy_direct use_pass_glossy_indirect
            use_pass_glossy_color use_pass_transmission_direct use_pass_transmission_indirect
            use_pass_transmission_color use_pass_cryptomatte_object use_pass_cryptomatte_material
            use_pass_cryptomatte_asset pass_cryptomatte_depth layer_collection cycles
            lightgroups pass_alpha_threshold use_pass_ambient_occlusion use_pass_vector
        """,
        by_blender="use objects depsgraph",
        no_effect="""
            eevee active_aov active_aov_index active_lightgroup active_lightgroup_index
            active_layer_collection use_ao use_pass_combined use_pass_cryptomatte_accurate
            use_pass_shadow use_pass_subsurface_direct use_pass_subsurface_indirect
            use_pass_subsurface_color
        """,
        of_named="use_freestyle freestyle_settings use_grease_pencil use_pass_grease_pencil",
    ),
    "CyclesRenderLayerSettings": Verdicts(
        translated="""
            use_denoising denoising_store_passes pass_debug_sample_count use_pass_volume_direct
            use_pass_volume_indirect use_pass_shadow_catcher pass_render_time
            use_pass_volume_scatter use_pass_volume_transmit use_pass_volume_majorant
            denoising_store_motion_passes denoising_pass_follow_reflections
            denoising_pass_use_albedo_roughness_weighting
        """,
    ),
    "AOV": Verdicts(translated="is_valid type=VALUE|COLOR"),
}

WORLD = {
    "World": Verdicts(
        translated="""
            use_nodes node_tree color mist_settings cycles cycles_visibility lightgroup
            light_settings
        """,
        by_blender="animation_data",
        no_effect="""
            use_eevee_finite_volume probe_resolution sun_threshold sun_angle use_sun_shadow
            sun_shadow_maximum_resolution sun_shadow_filter_radius use_sun_shadow_jitter
            sun_shadow_jitter_overblur
        """,
    ),
    "CyclesWorldSettings": Verdicts(
        translated="""
            sampling_method=NONE|AUTOMATIC|MANUAL sample_map_resolution max_bounces use_shadows
            is_caustics_light
        """,
        no_effect="volume_sampling volume_step_size volume_interpolation",
        named={"homogeneous_volume": HOMOGENEOUS},
    ),
    "CyclesVisibilitySettings": Verdicts(
        translated="camera diffuse glossy transmission scatter", no_effect="shadow"
    ),
    "WorldMistSettings": Verdicts(
        translated="start depth falloff=QUADRATIC|LINEAR|INVERSE_QUADRATIC",
        no_effect="use_mist intensity height",
    ),
}

MATERIAL = {
    "Material": Verdicts(
        translated="""
            use_nodes node_tree diffuse_color pass_index use_transparent_shadow cycles
            displacement_method=BUMP|DISPLACEMENT|BOTH
        """,
        by_blender="animation_data",
        no_effect="""
            surface_render_method blend_method shadow_method alpha_threshold
            use_transparency_overlap show_transparent_back use_backface_culling
            use_backface_culling_shadow use_backface_culling_lightprobe_volume
            use_raytrace_refraction use_screen_refraction use_sss_translucency refraction_depth
            thickness_mode use_thickness_from_shadow volume_intersection_method
            max_vertex_displacement preview_render_type use_preview_world texture_paint_images
            texture_paint_slots paint_active_slot paint_clone_slot specular_color roughness
            specular_intensity metallic
        """,
        of_named="line_color line_priority grease_pencil lineart",
    ),
    "CyclesMaterialSettings": Verdicts(
        translated="""
            emission_sampling=NONE|AUTO|FRONT|BACK|FRONT_BACK use_bump_map_correction
            volume_interpolation=LINEAR|CUBIC
        """,
        no_effect="volume_sampling volume_step_rate",
        named={"homogeneous_volume": HOMOGENEOUS},
    ),
}

CAMERA = {
    "Camera": Verdicts(
        translated="""
            type=PERSP|ORTHO|PANO|CUSTOM sensor_fit=AUTO|HORIZONTAL|VERTICAL lens angle angle_x
            angle_y sensor_width sensor_height ortho_scale shift_x shift_y clip_start clip_end dof
            panorama_type=EQUIRECTANGULAR|EQUIANGULAR_CUBEMAP_FACE|MIRRORBALL|FISHEYE_EQUIDISTANT\
|FISHEYE_EQUISOLID|FISHEYE_LENS_POLYNOMIAL|CENTRAL_CYLINDRICAL
            fisheye_fov fisheye_lens latitude_min latitude_max longitude_min longitude_max
            fisheye_polynomial_k0 fisheye_polynomial_k1 fisheye_polynomial_k2 fisheye_polynomial_k3
            fisheye_polynomial_k4 central_cylindrical_range_u_min central_cylindrical_range_u_max
            central_cylindrical_range_v_min central_cylindrical_range_v_max
            central_cylindrical_radius
        """,
        by_blender="animation_data stereo",
        no_effect="""
            lens_unit display_size passepartout_alpha show_limits show_mist show_passepartout
            show_safe_areas show_safe_center show_name show_sensor show_background_images
            background_images composition_guide_color show_composition_center
            show_composition_center_diagonal show_composition_thirds show_composition_golden
            show_composition_golden_tria_a show_composition_golden_tria_b
            show_composition_harmony_tri_a show_composition_harmony_tri_b
        """,
        of_named="""
            custom_mode custom_filepath custom_shader custom_bytecode custom_bytecode_hash
            cycles_custom
        """,
    ),
    "CameraDOFSettings": Verdicts(
        translated="""
            use_dof focus_object focus_subtarget focus_distance aperture_fstop aperture_blades
            aperture_rotation aperture_ratio
        """
    ),
}

OBJECT = {
    "Object": Verdicts(
        translated="""
            type=MESH|LIGHT|CURVE|SURFACE|META|FONT|CURVES|POINTCLOUD|VOLUME|GPENCIL|GREASEPENCIL\
|EMPTY|ARMATURE|LATTICE|LIGHT_PROBE|CAMERA|SPEAKER
            data parent material_slots vertex_groups color pass_index visible_camera
            visible_diffuse visible_glossy visible_transmission visible_volume_scatter
            visible_shadow is_holdout is_shadow_catcher shadow_terminator_geometry_offset
            shadow_terminator_shading_offset light_linking lightgroup visible_raycast cycles
        """,
        by_blender="""
            location rotation_mode rotation_quaternion rotation_axis_angle rotation_euler scale
            dimensions delta_location delta_rotation_euler delta_rotation_quaternion delta_scale
            matrix_world matrix_local matrix_basis matrix_parent_inverse parent_type
            parent_vertices parent_bone parent_bone_head_tail_factor use_parent_final_indices
            track_axis up_axis modifiers constraints pose animation_data active_material
            add_rest_position_attribute field collision soft_body particle_systems rigid_body
            rigid_body_constraint use_simulation_cache hide_render hide_viewport
            show_instancer_for_render show_instancer_for_viewport instance_type instance_collection
            use_instance_vertices_rotation use_instance_faces_scale instance_faces_scale
            show_only_shape_key use_shape_key_edit_mode active_shape_key active_shape_key_index
            display_type
        """,
        no_effect="""
            use_camera_lock_parent active_material_index lock_location lock_rotation
            lock_rotation_w lock_rotations_4d lock_scale empty_display_type empty_display_size
            empty_image_offset image_user empty_image_depth show_empty_image_perspective
            show_empty_image_orthographic show_empty_image_only_axis_aligned use_empty_image_alpha
            empty_image_side hide_select hide_probe_volume hide_probe_sphere hide_probe_plane
            hide_surface_pick show_bounds display_bounds_type show_name show_axis
            show_texture_space show_wire show_all_edges show_transparent show_in_front display
            use_mesh_mirror_x use_mesh_mirror_y use_mesh_mirror_z shadow_terminator_normal_offset
            animation_visualization motion_path selection_sets active_selection_set
        """,
        of_named="shader_effects grease_pencil_modifiers use_grease_pencil_lights lineart",
    ),
    "CyclesObjectSettings": Verdicts(
        translated="""
            use_motion_blur use_deform_motion motion_steps shadow_terminator_offset
            shadow_terminator_geometry_offset ao_distance is_caustics_caster is_caustics_receiver
            use_camera_cull use_distance_cull
        """,
        of_named="dicing_rate",
        named={
            "use_adaptive_subdivision": Named(
                "Adaptive subdivision needs Blender 5",
                lambda _, graph: graph.scene_eval.cycles.feature_set == "EXPERIMENTAL",
            ),
        },
    ),
    "ObjectLightLinking": Verdicts(translated="receiver_collection blocker_collection"),
}

LIGHT = {
    "Light": Verdicts(
        translated="""
            type=POINT|SUN|SPOT|AREA color energy exposure normalize use_temperature temperature
            use_shadow use_nodes node_tree use_soft_falloff shadow_soft_size spot_size spot_blend
            shape=SQUARE|RECTANGLE|DISK|ELLIPSE size size_y spread angle cycles
        """,
        by_blender="animation_data",
        no_effect="""
            specular_factor diffuse_factor transmission_factor volume_factor use_custom_distance
            cutoff_distance use_square show_cone shadow_buffer_clip_start shadow_buffer_bias
            shadow_color shadow_filter_radius shadow_maximum_resolution use_absolute_resolution
            use_shadow_jitter shadow_jitter_overblur shadow_cascade_max_distance
            shadow_cascade_count shadow_cascade_exponent shadow_cascade_fade use_contact_shadow
            contact_shadow_distance contact_shadow_bias contact_shadow_thickness
        """,
    ),
    "CyclesLightSettings": Verdicts(
        translated="max_bounces use_multiple_importance_sampling is_portal is_caustics_light"
    ),
}

SETTINGS = SCENE | VIEW_LAYER | WORLD | MATERIAL | CAMERA | OBJECT | LIGHT
