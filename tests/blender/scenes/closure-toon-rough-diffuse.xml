<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <toon_bsdf name="surface" color="0.8 0.4 0.2" size="0.7" smooth="0.25" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <toon_bsdf name="surface" component="glossy" size="0.25" smooth="0.3" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <diffuse_bsdf name="surface" color="0.9 0.6 0.3" roughness="0.8" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
