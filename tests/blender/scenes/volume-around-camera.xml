<cycles>
<include src="parts/stage.xml" />
<integrator max_volume_bounce="0" />
<shader name="haze">
  <scatter_volume name="medium" color="1 0.9 0.7" density="0.08" />
  <connect from="medium volume" to="output volume" />
</shader>
<shader name="dye">
  <absorption_volume name="medium" color="0.5 0.8 1" density="0.3" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="haze">
  <transform translate="0 -5 3" scale="5 5.5 3.5">
    <include src="parts/cube.xml" />
  </transform>
</state>
<state shader="dye">
  <transform translate="0.8 -9 3.5" scale="2 2 2">
    <include src="parts/sphere.xml" />
  </transform>
</state>
<shader name="left">
  <diffuse_bsdf name="surface" color="0.8 0.3 0.2" />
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
