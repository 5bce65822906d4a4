<cycles>
<include src="parts/camera.xml" />
<include src="parts/lamp.xml" />
<background transparent="true" transparent_glass="true" transparent_roughness_threshold="0.3">
  <background name="surface" color="0.25 0.32 0.45" />
  <connect from="surface background" to="output surface" />
</background>
<shader name="left">
  <glass_bsdf name="surface" color="1 1 1" IOR="1.45" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <glass_bsdf name="surface" color="0.6 0.9 0.7" roughness="0.2" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <glass_bsdf name="surface" color="1 1 1" roughness="0.5" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
