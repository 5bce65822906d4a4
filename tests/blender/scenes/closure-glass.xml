<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <glass_bsdf name="surface" color="1 0.95 0.9" distribution="beckmann" roughness="0.4" IOR="1.5" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <glass_bsdf name="surface" color="1 0.95 0.9" distribution="ggx" roughness="0.6" IOR="1.33" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <glass_bsdf name="surface" color="1 0.95 0.9" distribution="multi_ggx" roughness="0.8"
    IOR="1.7" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
