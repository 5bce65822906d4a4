<cycles>
<!-- Frames two rows of four shapes, at X = -3.3, -1.1, 1.1 and 3.3 and Z = -1.1 and 1.1. -->
<integrator use_adaptive_sampling="false" sample_clamp_indirect="0" max_bounce="0" />
<transform matrix="1 0 0 0  0 0 1 0  0 1 0 0  0 -14 0 1">
  <camera width="64" height="32" fov="0.32" />
</transform>
</cycles>
