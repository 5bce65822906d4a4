<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <refraction_bsdf name="surface" color="0.9 1 0.9" distribution="beckmann" roughness="0.45"
    IOR="1.45" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <refraction_bsdf name="surface" color="0.9 1 0.9" distribution="ggx" roughness="0.3" IOR="0.8" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <refraction_bsdf name="surface" color="0.9 1 0.9" distribution="ggx" roughness="0" IOR="1.2" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
