<cycles>
<include src="parts/stage.xml" />
<object name="left" visibility="-2" />
<shader name="left">
  <diffuse_bsdf name="surface" color="0.8 0.3 0.2" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left" object="left"><include src="parts/left.xml" /></state>
<object name="middle" visibility="-1537" />
<shader name="middle">
  <diffuse_bsdf name="surface" color="0.2 0.4 0.9" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle" object="middle"><include src="parts/middle.xml" /></state>
<object name="right" visibility="-9" />
<shader name="right">
  <emission name="surface" color="1 0.6 0.2" strength="2" />
  <connect from="surface emission" to="output surface" />
</shader>
<state shader="right" object="right"><include src="parts/right.xml" /></state>
</cycles>
