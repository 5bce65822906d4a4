<cycles>
<!-- The texture coordinates of a point, a spot and an area lamp. -->
<include src="parts/overhead.xml" />
<shader name="point">
  <texture_coordinate name="place" />
  <emission name="emission" strength="1" />
  <connect from="place UV" to="emission color" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="point">
  <transform translate="-4 0 1" rotate="70 1 0.4 0.2">
    <light light_type="point" strength="30 30 30" size="0.4" use_mis="true" />
  </transform>
</state>
<shader name="spot">
  <texture_coordinate name="place" />
  <emission name="emission" strength="1" />
  <connect from="place UV" to="emission color" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="spot">
  <transform translate="0 0 2" rotate="30 0.2 0 1">
    <light light_type="spot" strength="90 90 90" spot_angle="1.4" size="0.1" use_mis="true" />
  </transform>
</state>
<shader name="area">
  <texture_coordinate name="place" />
  <emission name="emission" strength="1" />
  <connect from="place UV" to="emission color" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="area">
  <transform translate="4 0 0.4" rotate="20 0 0 1">
    <light light_type="area" strength="20 20 20" size="2" sizeu="1.5" use_mis="true" />
  </transform>
</state>
</cycles>
