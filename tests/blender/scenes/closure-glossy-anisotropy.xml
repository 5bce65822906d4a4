<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <glossy_bsdf name="surface" color="0.9 0.7 0.4" distribution="beckmann" roughness="0.4"
    anisotropy="0.7" rotation="0" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <glossy_bsdf name="surface" color="0.9 0.7 0.4" distribution="ashikhmin_shirley"
    roughness="0.45" anisotropy="-0.6" rotation="0.1" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <glossy_bsdf name="surface" color="0.9 0.7 0.4" distribution="multi_ggx" roughness="0.6"
    anisotropy="0.5" rotation="0.3" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
