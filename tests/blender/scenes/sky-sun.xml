<cycles>
<!-- The default sky and its sun as the only light. -->
<include src="parts/camera.xml" />
<include src="parts/floor.xml" />
<include src="parts/middle.xml" />
<background>
  <sky_texture name="sky" sun_elevation="0.6" sun_rotation="2" />
  <background name="out" strength="0.03" />
  <connect from="sky color" to="out color" />
  <connect from="out background" to="output surface" />
</background>
<state shader="default_background">
  <light light_type="background" use_mis="true" map_resolution="128" />
</state>
</cycles>
