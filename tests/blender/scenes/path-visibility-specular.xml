<cycles>
<include src="parts/stage.xml" />
<shader name="pane">
  <glass_bsdf name="surface" color="1 1 1" IOR="1.45" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="pane">
  <transform translate="2.2 -2 1.2" scale="1 0.05 0.5">
    <include src="parts/cube.xml" />
  </transform>
</state>
<shader name="haze">
  <scatter_volume name="medium" color="1 1 1" density="1" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="haze">
  <transform translate="3.3 0 1" scale="0.5 1 0.9">
    <include src="parts/cube.xml" />
  </transform>
</state>
<object name="left" visibility="-17" />
<shader name="left">
  <emission name="surface" color="1 0.6 0.2" strength="2" />
  <connect from="surface emission" to="output surface" />
</shader>
<state shader="left" object="left"><include src="parts/left.xml" /></state>
<object name="middle" visibility="-1" />
<shader name="middle">
  <glossy_bsdf name="surface" color="0.9 0.9 0.9" roughness="0.2" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle" object="middle"><include src="parts/middle.xml" /></state>
<object name="right" visibility="-133" />
<shader name="right">
  <emission name="surface" color="1 0.6 0.2" strength="2" />
  <connect from="surface emission" to="output surface" />
</shader>
<state shader="right" object="right"><include src="parts/right.xml" /></state>
</cycles>
