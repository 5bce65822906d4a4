<cycles>
<!-- Small bright cubes at several distances along +Z, whose blur shows an aperture or a filter. -->
<shader name="spark" emission_sampling_method="none">
  <emission name="emission" color="1 0.7 0.4" strength="2" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="spark">
  <transform translate="-0.8 0.1 2.5" scale="0.3 0.3 0.3"><include src="cube.xml" /></transform>
  <transform translate="1.1 -0.2 3" scale="0.3 0.3 0.3"><include src="cube.xml" /></transform>
  <transform translate="0.4 0.6 6" scale="0.3 0.3 0.3"><include src="cube.xml" /></transform>
</state>
</cycles>
