<cycles>
<include src="parts/camera.xml" />
<shader name="normal" emission_sampling_method="none">
  <geometry name="geometry" />
  <mapping name="tint" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="emission" strength="1" />
  <connect from="geometry normal" to="tint vector" />
  <connect from="tint vector" to="emission color" />
  <connect from="emission emission" to="output surface" />
</shader>
<shader name="uv" emission_sampling_method="none">
  <texture_coordinate name="coordinates" />
  <emission name="emission" strength="1" />
  <connect from="coordinates uv" to="emission color" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="uv" interpolation="smooth">
  <transform translate="-2.2 0 1" rotate="25 0.3 0 1">
    <mesh subdivision="catmull-clark" subdivision_level="3"
      P="-1 0 -1  0 -1 -1  1 0 -1  -1 0 0  0.4 -1 0.3  1 0 0  -1 0 1  0 0.5 1.3  1 0 1"
      nverts="4 4 4 4" verts="0 1 4 3  1 2 5 4  3 4 7 6  4 5 8 7"
      UV="0 0 .2 0 .8 .7 0 .5  .2 0 1 0 1 .2 .8 .7  0 .5 .8 .7 .5 1 0 1  .8 .7 1 .2 1 1 .5 1" />
  </transform>
</state>
<state shader="uv" interpolation="smooth">
  <transform translate="0 0 1" rotate="25 0.3 0 1">
    <mesh subdivision="linear" subdivision_level="3"
      P="-1 0 -1  0 -1 -1  1 0 -1  -1 0 0  0.4 -1 0.3  1 0 0  -1 0 1  0 0.5 1.3  1 0 1"
      nverts="4 4 4 4" verts="0 1 4 3  1 2 5 4  3 4 7 6  4 5 8 7"
      UV="0 0 .2 0 .8 .7 0 .5  .2 0 1 0 1 .2 .8 .7  0 .5 .8 .7 .5 1 0 1  .8 .7 1 .2 1 1 .5 1" />
  </transform>
</state>
<state shader="uv" interpolation="smooth">
  <transform translate="2.2 0 1" rotate="25 0.3 0 1">
    <mesh subdivision="catmull-clark" subdivision_level="2"
      P="-1 0 -1  0 -1 -1  1 0 -1  -1 0 0  0.4 -1 0.3  1 0 0  -1 0 1  0 0.5 1.3  1 0 1"
      nverts="4 4 4 4" verts="0 1 4 3  1 2 5 4  3 4 7 6  4 5 8 7"
      UV="0 0 .2 0 .8 .7 0 .5  .2 0 1 0 1 .2 .8 .7  0 .5 .8 .7 .5 1 0 1  0 0 1 0 1 1 0 1" />
  </transform>
</state>
</cycles>
