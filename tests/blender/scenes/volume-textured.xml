<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <scatter_volume name="medium" color="0.9 0.9 0.9" />
  <checker_texture name="checker" scale="1.1" />
  <texture_coordinate name="coordinates" />
  <math name="density" math_type="multiply" value2="3" />
  <connect from="medium volume" to="output volume" />
  <connect from="coordinates object" to="checker vector" />
  <connect from="checker fac" to="density value1" />
  <connect from="density value" to="medium density" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <principled_volume name="medium" density="1" emission_strength="0.6" />
  <checker_texture name="checker" scale="0.9" color1="1 0.2 0" color2="0 0.1 0.6" />
  <connect from="medium volume" to="output volume" />
  <connect from="checker color" to="medium emission_color" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <absorption_volume name="medium" density="2" />
  <checker_texture name="checker" scale="0.8" color1="1 0.2 0.2" color2="0.2 0.9 0.2" />
  <geometry name="geometry" />
  <connect from="medium volume" to="output volume" />
  <connect from="geometry position" to="checker vector" />
  <connect from="checker color" to="medium color" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
