<cycles>
<!-- Multiple scattering, with a low sun that has gone over the zenith. -->
<transform matrix="1 0 0 0  0 -0.28 0.96 0  0 0.96 0.28 0  0 0 0 1">
  <camera width="32" height="20" fov="2" />
</transform>
<background>
  <sky_texture name="sky" sun_elevation="3" sun_rotation="3.9" sun_size="0.5" sun_intensity="0.05"
    altitude="1500" air_density="0.8" aerosol_density="2" ozone_density="1.5" />
  <background name="out" strength="0.1" />
  <connect from="sky color" to="out color" />
  <connect from="out background" to="output surface" />
</background>
</cycles>
