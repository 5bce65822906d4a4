<cycles>
<include src="parts/camera.xml" />
<include src="parts/floor.xml" />
<include src="parts/lamp.xml" />
<integrator max_volume_bounce="1" />
<background>
  <principled_volume name="medium" color="0.7 0.8 0.9" density="0.07" anisotropy="0.3" />
  <connect from="medium volume" to="output volume" />
</background>
<shader name="left">
  <diffuse_bsdf name="surface" color="0.8 0.3 0.2" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <absorption_volume name="medium" color="0.2 0.9 0.3" density="1" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <glossy_bsdf name="surface" color="0.9 0.9 0.9" roughness="0.2" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
