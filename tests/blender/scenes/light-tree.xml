<cycles>
<!-- Enough lights of all kinds for a tree, with meshes that are sampled on one side. -->
<include src="parts/camera.xml" />
<include src="parts/floor.xml" />
<include src="parts/middle.xml" />
<shader name="lamp">
  <emission name="emission" color="1 1 1" strength="1" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="lamp">
  <transform translate="-3.2 -1 2.2" rotate="-20 1 0.5 0" scale="1.5 1 0.8">
    <light light_type="spot" spot_angle="0.9" strength="60 20 5" use_mis="true" />
  </transform>
  <transform translate="-1.6 -1 2.2" rotate="-5 1 0.5 0" scale="1.5 1 0.8">
    <light light_type="area" size="0.5" spread="0.8" strength="1 3 1" use_mis="true" />
  </transform>
  <transform translate="0.0 -1 2.2" rotate="10 1 0.5 0" scale="1.5 1 0.8">
    <light light_type="spot" spot_angle="3" size="0.2" strength="5 10 40" use_mis="true" />
  </transform>
  <transform translate="1.6 -1 2.2" rotate="25 1 0.5 0" scale="1.5 1 0.8">
    <light light_type="area" size="0.7" ellipse="true" strength="5 5 2" use_mis="true" />
  </transform>
  <transform translate="3.2 -1 2.2" rotate="40 1 0.5 0" scale="1.5 1 0.8">
    <light light_type="distant" angle="0.2" strength="0.2 0.2 0.3" use_mis="true" />
  </transform>
</state>
<shader name="back" emission_sampling_method="back">
  <emission name="emission" color="1 0.5 0.2" strength="2" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="back">
  <transform translate="-2.4 0 0.6" scale="0.4 0.4 0.4">
    <include src="parts/cube.xml" />
  </transform>
</state>
<shader name="front" emission_sampling_method="front">
  <emission name="emission" color="0.3 0.6 1" strength="2" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="front">
  <transform translate="2.4 0 0.6" scale="0.4 0.4 0.4">
    <include src="parts/cube.xml" />
  </transform>
</state>
</cycles>
