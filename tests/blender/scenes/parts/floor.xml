<cycles>
<shader name="floor">
  <checker_texture name="checker" scale="9" color1="0.6 0.6 0.6" color2="0.2 0.2 0.2" />
  <diffuse_bsdf name="diffuse" />
  <connect from="checker color" to="diffuse color" />
  <connect from="diffuse bsdf" to="output surface" />
</shader>
<state shader="floor">
  <transform scale="9 9 1">
    <mesh P="-1 -1 0.001 1 -1 0.001 1 1 0.001 -1 1 0.001" nverts="4" verts="0 1 2 3" />
  </transform>
</state>
</cycles>
