<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <principled_volume name="medium" color="0.8 0.4 0.2" density="2" absorption_color="0.2 0.6 0.9"
    anisotropy="0.4" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <principled_volume name="medium" density="0.7" emission_strength="0.5"
    emission_color="0.2 1 0.4" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <principled_volume name="medium" color="0.2 0.2 0.2" density="1" blackbody_intensity="0.7"
    blackbody_tint="1 0.9 0.8" temperature="1100" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
