<cycles>
<include src="parts/camera.xml" />
<include src="parts/floor.xml" />
<background>
  <background name="surface" strength="0.4" />
  <light_path name="path" />
  <combine_xyz name="color" />
  <connect from="surface background" to="output surface" />
  <connect from="path ray_depth" to="color x" />
  <connect from="path diffuse_depth" to="color y" />
  <connect from="path glossy_depth" to="color z" />
  <connect from="color vector" to="surface color" />
</background>
<shader name="left">
  <diffuse_bsdf name="surface" color="0.8 0.8 0.8" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <glossy_bsdf name="surface" color="0.9 0.9 0.9" roughness="0.2" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <glass_bsdf name="surface" color="1 1 1" IOR="1.45" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
