<cycles>
<!-- For cameras at the origin: a chequered world whose colours tell directions apart, and cubes
  all around that show their window coordinates. Nothing reflects light. -->
<background>
  <texture_coordinate name="coordinates" />
  <mapping name="tint" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <checker_texture name="checker" scale="2.3" color2="0.1 0.1 0.1" />
  <background name="sky" />
  <connect from="coordinates generated" to="tint vector" />
  <connect from="tint vector" to="checker color1" />
  <connect from="checker color" to="sky color" />
  <connect from="sky background" to="output surface" />
</background>
<shader name="window" emission_sampling_method="none">
  <texture_coordinate name="coordinates" />
  <emission name="emission" strength="2" />
  <connect from="coordinates window" to="emission color" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="window">
  <transform translate="4 1.5 1" rotate="30 1 1 0"><include src="cube.xml" /></transform>
  <transform translate="3 -2.5 -1.5" rotate="50 0 1 1"><include src="cube.xml" /></transform>
  <transform translate="-1 -3 1.5" rotate="20 1 0 1"><include src="cube.xml" /></transform>
  <transform translate="1.2 0.8 5" rotate="40 1 2 0"><include src="cube.xml" /></transform>
  <transform translate="-1.5 -1 8" rotate="60 2 1 1"><include src="cube.xml" /></transform>
  <transform translate="-4 2 -2" rotate="10 1 1 1"><include src="cube.xml" /></transform>
</state>
</cycles>
