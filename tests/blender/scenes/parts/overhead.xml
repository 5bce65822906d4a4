<cycles>
<!-- Looks down on a white floor of 12 by 4 metres, in direct light. -->
<integrator max_bounce="0" use_adaptive_sampling="false" />
<transform matrix="1 0 0 0  0 1 0 0  0 0 -1 0  0 0 20 1">
  <camera width="48" height="16" fov="0.2" />
</transform>
<shader name="white">
  <diffuse_bsdf name="diffuse" color="1 1 1" />
  <connect from="diffuse bsdf" to="output surface" />
</shader>
<state shader="white">
  <transform scale="7 3 1">
    <include src="square.xml" />
  </transform>
</state>
</cycles>
