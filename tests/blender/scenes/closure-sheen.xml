<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <sheen_bsdf name="surface" color="1 0.8 0.9" distribution="ashikhmin" roughness="0.3" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <sheen_bsdf name="surface" color="1 0.8 0.9" distribution="ashikhmin" roughness="0.9" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <sheen_bsdf name="surface" color="1 0.8 0.9" distribution="microfiber" roughness="0.45" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
