<cycles>
<!-- Small and quick, with light in every pixel. -->
<integrator max_bounce="3" use_adaptive_sampling="false" />
<transform matrix="1 0 0 0  0 0.6 0.8 0  0 0.8 -0.6 0  0 -6 5 1">
  <camera width="48" height="32" fov="0.6" />
</transform>
<background>
  <background_shader name="sky" color="0.3 0.4 0.6" strength="1" />
  <connect from="sky background" to="output surface" />
</background>
<shader name="floor">
  <diffuse_bsdf name="paint" color="0.7 0.6 0.5" />
  <connect from="paint bsdf" to="output surface" />
</shader>
<shader name="glow">
  <emission name="white" color="1 1 1" strength="1" />
  <connect from="white emission" to="output surface" />
</shader>
<state shader="floor">
  <mesh P="-9 -9 0  9 -9 0  9 9 0  -9 9 0" nverts="4" verts="0 1 2 3" />
  <mesh P="-1 -1 0.1  1.1 -0.8 0.1  0 1 0.1  0 0 1.7" nverts="3 3 3" verts="0 1 3  1 2 3  2 0 3" />
</state>
<state shader="glow">
  <transform translate="2 -2 4">
    <light light_type="point" strength="300 280 250" size="0.7" />
  </transform>
</state>
</cycles>
