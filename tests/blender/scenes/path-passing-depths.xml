<cycles>
<include src="parts/camera.xml" />
<include src="parts/floor.xml" />
<background>
  <background name="surface" strength="0.5" />
  <light_path name="path" />
  <combine_xyz name="color" />
  <connect from="surface background" to="output surface" />
  <connect from="path transparent_depth" to="color x" />
  <connect from="path is_volume_scatter_ray" to="color y" />
  <connect from="path transmission_depth" to="color z" />
  <connect from="color vector" to="surface color" />
</background>
<shader name="left">
  <transparent_bsdf name="surface" color="0.9 0.9 0.9" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <scatter_volume name="medium" color="1 1 1" density="1" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <glass_bsdf name="surface" color="1 1 1" IOR="1.45" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
