<cycles>
<!-- Something for every pass. The camera looks straight down from a height of 8. -->
<integrator max_bounce="6" sample_clamp_indirect="3" use_adaptive_sampling="false" />
<film exposure="1.5" />
<transform matrix="1 0 0 0  0 1 0 0  0 0 -1 0  0 0 8 1">
  <camera width="48" height="32" fov="0.4899573" />
</transform>
<background>
  <background_shader name="sky" color="0.3 0.4 0.6" strength="1" />
  <connect from="sky background" to="output surface" />
</background>
<shader name="paint" pass_id="3">
  <principled_bsdf name="paint" base_color="0.7 0.2 0" roughness="0.4" />
  <texture_coordinate name="place" />
  <aov_output name="where" />
  <connect from="place UV" to="where color" />
  <connect from="paint bsdf" to="output surface" />
</shader>
<shader name="glass" pass_id="500">
  <glass_bsdf name="glass" color="0.8 1 0.9" roughness="0.1" IOR="1.4" />
  <aov_output name="wet" value="0.75" />
  <connect from="glass bsdf" to="output surface" />
</shader>
<shader name="haze">
  <scatter_volume name="medium" color="0.5 0.7 1" density="2" />
  <connect from="medium volume" to="output volume" />
</shader>
<shader name="glow">
  <emission name="white" color="1 0.5 0.25" strength="2" />
  <connect from="white emission" to="output surface" />
</shader>
<object name="floor" asset_name="room" pass_id="32767" />
<object name="block" asset_name="room" pass_id="7" />
<state shader="paint" object="floor">
  <mesh P="-2 -2 0  2 -2 0  2 2 0  -2 2 0" nverts="4" verts="0 1 2 3" UV="0 0  1 0  1 1  0 1" />
</state>
<state shader="glass" object="block">
  <transform translate="-1 1 0.5" scale="0.5 0.5 0.4">
    <include src="../blender/scenes/parts/cube.xml" />
  </transform>
</state>
<state shader="haze">
  <transform translate="1 1 0.5" scale="0.5 0.5 0.4">
    <include src="../blender/scenes/parts/cube.xml" />
  </transform>
</state>
<state shader="glow">
  <transform translate="-1 -1 0.2" scale="0.3 0.3 1">
    <include src="../blender/scenes/parts/square.xml" />
  </transform>
  <transform translate="3 -2 4">
    <light light_type="point" strength="100 100 100" size="0.3" />
  </transform>
</state>
</cycles>
