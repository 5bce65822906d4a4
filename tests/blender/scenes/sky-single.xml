<cycles>
<!-- Hazy single scattering from a hill, with a large dim sun. -->
<transform matrix="1 0 0 0  0 -0.28 0.96 0  0 0.96 0.28 0  0 0 0 1">
  <camera width="32" height="20" fov="2" />
</transform>
<background>
  <sky_texture name="sky" sky_type="single_scattering" sun_elevation="0.5" sun_rotation="-0.6" sun_size="0.4"
    sun_intensity="0.02" altitude="900" air_density="1.4" aerosol_density="3" ozone_density="2" />
  <background name="out" strength="0.1" />
  <connect from="sky color" to="out color" />
  <connect from="out background" to="output surface" />
</background>
</cycles>
