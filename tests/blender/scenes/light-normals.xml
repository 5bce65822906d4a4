<cycles>
<!-- The normal, the incoming direction and the position that the shaders of lamps see. -->
<include src="parts/overhead.xml" />
<shader name="point">
  <texture_coordinate name="place" />
  <checker_texture name="checker" color1="1 0.2 0.1" color2="0.1 0.4 1" scale="1.7" />
  <emission name="emission" strength="1" />
  <connect from="place normal" to="checker vector" />
  <connect from="checker color" to="emission color" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="point">
  <transform translate="-4 0 1" rotate="70 1 0.4 0.2" scale="1 2 1">
    <light light_type="point" strength="30 30 30" />
  </transform>
</state>
<shader name="spot">
  <geometry name="place" />
  <checker_texture name="checker" color1="1 0.2 0.1" color2="0.1 0.4 1" scale="1.7" />
  <emission name="emission" strength="1" />
  <connect from="place incoming" to="checker vector" />
  <connect from="checker color" to="emission color" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="spot">
  <transform translate="0 0 2" rotate="30 0.2 0 1">
    <light light_type="spot" strength="90 90 90" spot_angle="1.4" size="0.1" is_sphere="false" />
  </transform>
</state>
<shader name="area">
  <texture_coordinate name="place" />
  <checker_texture name="checker" color1="1 0.2 0.1" color2="0.1 0.4 1" scale="1.7" />
  <emission name="emission" strength="1" />
  <connect from="place object" to="checker vector" />
  <connect from="checker color" to="emission color" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="area">
  <transform translate="4 0 0.2" rotate="20 0 0 1">
    <light light_type="area" strength="10 10 10" size="2" use_mis="true" />
  </transform>
</state>
</cycles>
