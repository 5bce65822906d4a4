<cycles>
<!-- A profile of each photometric type, on lamps that are turned and stretched. -->
<include src="parts/overhead.xml" />
<shader name="c">
  <ies_light name="profile" filename="parts/type-c.ies" strength="0.5" />
  <emission name="emission" color="1 1 1" />
  <connect from="profile fac" to="emission strength" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="c">
  <transform translate="-4 0 1.5" rotate="25 0 0.5 1" scale="1 1.5 1">
    <light light_type="point" strength="3 3 3" />
  </transform>
</state>
<shader name="b">
  <ies_light name="profile" filename="parts/type-b.ies" strength="0.5" />
  <emission name="emission" color="1 1 1" />
  <connect from="profile fac" to="emission strength" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="b">
  <transform translate="0 0 1.5" rotate="80 0 1 0.2">
    <light light_type="point" strength="3 3 3" size="0.1" use_mis="true" />
  </transform>
</state>
<shader name="a">
  <ies_light name="profile" filename="parts/type-a.ies" strength="0.5" />
  <emission name="emission" color="1 1 1" />
  <connect from="profile fac" to="emission strength" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="a">
  <transform translate="4 -0.5 1.5">
    <light light_type="spot" spot_angle="2.4" strength="3 3 3" />
  </transform>
</state>
</cycles>
