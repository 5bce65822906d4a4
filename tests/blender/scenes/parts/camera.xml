<cycles>
<!-- Frames the spheres left.xml, middle.xml and right.xml, with no clamping and many bounces. -->
<integrator max_bounce="12" max_diffuse_bounce="3" max_glossy_bounce="12"
  max_transmission_bounce="12" max_volume_bounce="12" transparent_max_bounce="16"
  use_adaptive_sampling="false" sample_clamp_indirect="0" />
<transform matrix="1 0 0 0  0 0.28 0.96 0  0 0.96 -0.28 0  0 -9.6 3.65 1">
  <camera width="48" height="20" fov="0.3" />
</transform>
</cycles>
