<cycles>
<!-- Box, sphere and tube. -->
<include src="parts/swatch-camera.xml" />
<shader name="s0" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" projection="box" />
  <mapping name="place" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at object" to="place vector" />
  <connect from="place vector" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s0">
  <transform translate="-3.3 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s1" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" projection="box"
    projection_blend="0.3" />
  <mapping name="place" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at object" to="place vector" />
  <connect from="place vector" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s1">
  <transform translate="-1.1 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s2" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" projection="box"
    projection_blend="1" interpolation="cubic" />
  <mapping name="place" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at object" to="place vector" />
  <connect from="place vector" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s2">
  <transform translate="1.1 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s3" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" projection="box"
    projection_blend="0.5" />
  <mapping name="place" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at object" to="place vector" />
  <connect from="place vector" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s3">
  <transform translate="3.3 0 1.1"><include src="parts/brick.xml" /></transform>
</state>
<shader name="s4" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" projection="sphere" />
  <mapping name="place" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at object" to="place vector" />
  <connect from="place vector" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s4">
  <transform translate="-3.3 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s5" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" projection="tube" />
  <mapping name="place" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at object" to="place vector" />
  <connect from="place vector" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s5">
  <transform translate="-1.1 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s6" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" projection="sphere"
    interpolation="cubic" />
  <mapping name="place" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at object" to="place vector" />
  <connect from="place vector" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s6">
  <transform translate="1.1 0 -1.1"><include src="parts/brick.xml" /></transform>
</state>
<shader name="s7" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" projection="box"
    interpolation="closest" />
  <mapping name="place" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at object" to="place vector" />
  <connect from="place vector" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s7">
  <transform translate="3.3 0 -1.1"><include src="parts/card-back.xml" /></transform>
</state>
</cycles>
