<cycles>
<!-- Displacement, bump and a normal map, each under a lamp that reaches the terminator. -->
<include src="parts/stage.xml" />
<shader name="displaced">
  <wave_texture name="waves" scale="1.2" bands_direction="z" />
  <displacement name="move" scale="0.1" />
  <diffuse_bsdf name="diffuse" color="0.9 0.6 0.3" />
  <connect from="waves fac" to="move height" />
  <connect from="move displacement" to="output displacement" />
  <connect from="diffuse bsdf" to="output surface" />
</shader>
<shader name="bumped">
  <wave_texture name="waves" scale="1.2" bands_direction="z" />
  <bump name="bump" distance="0.1" />
  <diffuse_bsdf name="diffuse" color="0.9 0.6 0.3" />
  <connect from="waves fac" to="bump height" />
  <connect from="bump normal" to="diffuse normal" />
  <connect from="diffuse bsdf" to="output surface" />
</shader>
<shader name="mapped">
  <image_texture name="image" filename="assets/patches.png" colorspace="data" />
  <normal_map name="map" strength="0.6" />
  <principled_bsdf name="plastic" base_color="0.3 0.6 0.9" roughness="0.4" />
  <connect from="image color" to="map color" />
  <connect from="map normal" to="plastic normal" />
  <connect from="plastic bsdf" to="output surface" />
</shader>
<state shader="displaced"><include src="parts/left.xml" /></state>
<state shader="bumped"><include src="parts/middle.xml" /></state>
<state shader="mapped"><include src="parts/right.xml" /></state>
</cycles>
