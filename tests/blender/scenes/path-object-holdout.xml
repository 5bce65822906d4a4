<cycles>
<include src="parts/camera.xml" />
<include src="parts/floor.xml" />
<include src="parts/lamp.xml" />
<background transparent="true">
  <background name="surface" color="0.25 0.32 0.45" />
  <connect from="surface background" to="output surface" />
</background>
<object name="left" use_holdout="true" />
<shader name="left">
  <diffuse_bsdf name="surface" color="0.8 0.3 0.2" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left" object="left"><include src="parts/left.xml" /></state>
<object name="middle" use_holdout="false" />
<shader name="middle">
  <glossy_bsdf name="surface" color="0.9 0.9 0.9" roughness="0.2" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle" object="middle"><include src="parts/middle.xml" /></state>
<object name="right" use_holdout="true" />
<shader name="right">
  <mix_closure name="surface" />
  <diffuse_bsdf name="diffuse" />
  <transparent_bsdf name="clear" />
  <connect from="surface closure" to="output surface" />
  <connect from="diffuse bsdf" to="surface closure1" />
  <connect from="clear bsdf" to="surface closure2" />
</shader>
<state shader="right" object="right"><include src="parts/right.xml" /></state>
</cycles>
