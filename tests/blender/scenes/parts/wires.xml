<cycles>
<!-- A cage around the origin, whose wires are as wide as a camera's pixels make them. -->
<shader name="wires" emission_sampling_method="none">
  <wireframe name="wire" use_pixel_size="true" size="1.5" />
  <emission name="emission" strength="1" />
  <connect from="wire fac" to="emission color" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="wires">
  <transform rotate="25 1 2 3" scale="3 3 3"><include src="cube.xml" /></transform>
</state>
</cycles>
