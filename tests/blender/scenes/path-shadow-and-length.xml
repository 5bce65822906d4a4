<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <mix_closure name="surface" />
  <glass_bsdf name="glass" color="1 1 1" />
  <transparent_bsdf name="clear" color="1 0.5 0.2" />
  <light_path name="path" />
  <connect from="surface closure" to="output surface" />
  <connect from="path is_shadow_ray" to="surface fac" />
  <connect from="glass bsdf" to="surface closure1" />
  <connect from="clear bsdf" to="surface closure2" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <glass_bsdf name="surface" />
  <light_path name="path" />
  <mapping name="tint" location="1 1 1" scale="-0.01 -0.04 -0.09" />
  <connect from="surface bsdf" to="output surface" />
  <connect from="path ray_length" to="tint vector" />
  <connect from="tint vector" to="surface color" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <diffuse_bsdf name="diffuse" color="0.3 0.3 0.3" />
  <light_path name="path" />
  <combine_xyz name="color" />
  <emission name="glow" strength="0.6" />
  <add_closure name="surface" />
  <connect from="surface closure" to="output surface" />
  <connect from="path is_camera_ray" to="color x" />
  <connect from="path is_diffuse_ray" to="color y" />
  <connect from="path ray_depth" to="color z" />
  <connect from="color vector" to="glow color" />
  <connect from="diffuse bsdf" to="surface closure1" />
  <connect from="glow emission" to="surface closure2" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
