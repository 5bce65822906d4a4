<cycles>
<!-- A wide sun whose colour follows its texture coordinates, and another its position. -->
<include src="parts/camera.xml" />
<include src="parts/floor.xml" />
<include src="parts/middle.xml" />
<shader name="disc">
  <texture_coordinate name="place" />
  <emission name="emission" strength="1" />
  <connect from="place UV" to="emission color" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="disc">
  <transform rotate="60 1 0.3 0.6">
    <light light_type="distant" strength="2 2 2" angle="2" />
  </transform>
</state>
<shader name="place">
  <geometry name="place" />
  <emission name="emission" strength="1" />
  <connect from="place position" to="emission color" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="place">
  <transform rotate="110 1 -1 0">
    <light light_type="distant" strength="2 2 2" angle="0.2" />
  </transform>
</state>
</cycles>
