<cycles>
<!-- Fog inside a spherical spot light, which has no cone there. -->
<integrator max_volume_bounce="0" sample_clamp_indirect="0"/>
<transform translate="0 0 -5" scale="1.5 1.5 1">
<camera width="8" height="8" camera_type="orthograph"/>
</transform>
<shader name="e">
<emission name="e" color="1 1 1" strength="1"/>
<connect from="e emission" to="output surface"/>
</shader>
<state shader="e">
<transform rotate="90 1 0 0">
<light light_type="spot" strength="1000 1000 1000" use_mis="true" spot_angle="0.3" size="1"/>
</transform>
</state>
<shader name="f">
<scatter_volume name="v" color="1 1 1" density="0.03"/>
<connect from="v volume" to="output volume"/>
</shader>
<state shader="f">
<mesh P="-3 -3 -3 -3 -3 3 -3 3 -3 -3 3 3 3 -3 -3 3 -3 3 3 3 -3 3 3 3" nverts="4 4 4 4 4 4" verts="0 1 3 2 4 6 7 5 0 4 5 1 2 3 7 6 0 2 6 4 1 5 7 3"/>
</state>
</cycles>