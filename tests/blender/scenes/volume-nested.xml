<cycles>
<include src="parts/stage.xml" />
<shader name="haze">
  <scatter_volume name="medium" color="0.5 0.7 1" density="0.6" />
  <connect from="medium volume" to="output volume" />
</shader>
<shader name="dye">
  <absorption_volume name="medium" color="1 0.3 0.2" density="2" />
  <connect from="medium volume" to="output volume" />
</shader>
<shader name="juice">
  <glass_bsdf name="surface" color="1 1 1" IOR="1.3" />
  <scatter_volume name="medium" color="1 0.8 0.2" density="2" />
  <connect from="surface bsdf" to="output surface" />
  <connect from="medium volume" to="output volume" />
</shader>
<shader name="solid">
  <diffuse_bsdf name="surface" color="0.2 0.8 0.3" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="haze">
  <transform translate="-1.5 0 1" scale="1.7 1 0.9">
    <include src="parts/cube.xml" />
  </transform>
</state>
<state shader="dye">
  <transform translate="-2.2 0 1" scale="0.7 0.7 0.7">
    <include src="parts/sphere.xml" />
  </transform>
</state>
<state shader="solid">
  <transform translate="-0.8 0 1" scale="0.4 0.4 0.4">
    <include src="parts/cube.xml" />
  </transform>
</state>
<state shader="dye">
  <transform translate="0.5 -0.3 0.9" scale="0.9 0.9 0.6">
    <include src="parts/cube.xml" />
  </transform>
</state>
<state shader="juice">
  <transform translate="1.9 0 1.02">
    <include src="parts/sphere.xml" />
  </transform>
</state>
</cycles>
