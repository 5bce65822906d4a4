<cycles>
<!-- A roof with two openings, of which only one has a portal. -->
<include src="parts/overhead.xml" />
<state shader="white">
  <mesh P="-40 -40 21  -6 -40 21  -6 40 21  -40 40 21  0 -40 21  9 -40 21  9 40 21  0 40 21  12 -40 21  40 -40 21  40 40 21  12 40 21"
    nverts="4 4 4" verts="0 1 2 3  4 5 6 7  8 9 10 11" />
</state>
<transform translate="-3 0 21">
  <light light_type="area" size="1" sizeu="6" sizev="80" is_portal="true" />
</transform>
<include src="parts/middle.xml" />
<background>
  <sky_texture name="sky" sun_elevation="1.3" sun_rotation="-1.57" sun_intensity="0.05" />
  <background name="out" strength="0.15" />
  <connect from="sky color" to="out color" />
  <connect from="out background" to="output surface" />
</background>
<state shader="default_background">
  <light light_type="background" use_mis="true" map_resolution="128" />
</state>
</cycles>
