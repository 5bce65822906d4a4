<cycles>
<!-- A black square over a shadow catcher, seen from above. -->
<transform matrix="1 0 0 0  0 1 0 0  0 0 -1 0  0 0 8 1">
  <camera width="32" height="32" fov="0.4899573" />
</transform>
<background>
  <background_shader name="sky" color="1 1 1" strength="1" />
  <connect from="sky background" to="output surface" />
</background>
<shader name="grey">
  <diffuse_bsdf name="paint" color="0.5 0.5 0.5" />
  <connect from="paint bsdf" to="output surface" />
</shader>
<shader name="black">
  <diffuse_bsdf name="paint" color="0 0 0" />
  <connect from="paint bsdf" to="output surface" />
</shader>
<shader name="lamp">
  <emission name="white" color="1 1 1" strength="1" />
  <connect from="white emission" to="output surface" />
</shader>
<object name="ground" is_shadow_catcher="true" />
<state shader="grey" object="ground">
  <mesh P="-9 -9 0  9 -9 0  9 9 0  -9 9 0" nverts="4" verts="0 1 2 3" />
</state>
<state shader="black">
  <mesh P="-0.5 -0.5 1  0.5 -0.5 1  0.5 0.5 1  -0.5 0.5 1" nverts="4" verts="0 1 2 3" />
</state>
<state shader="lamp">
  <transform rotate="45 0 1 0">
    <light light_type="distant" strength="3 3 3" />
  </transform>
</state>
</cycles>
