<cycles>
<!-- The tex_mapping attributes. -->
<include src="parts/swatch-camera.xml" />
<shader name="s0" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data"
    tex_mapping.translation="0.3 -0.2 0.1" tex_mapping.rotation="0.3 0.2 0.7"
    tex_mapping.scale="0.6 1.2 0.9" tex_mapping.type="point" />
  <emission name="glow" strength="1" />
  <connect from="at UV" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s0">
  <transform translate="-3.3 0 1.1"><include src="parts/card.xml" /></transform>
</state>
<shader name="s1" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data"
    tex_mapping.translation="0.3 -0.2 0.1" tex_mapping.rotation="0.3 0.2 0.7"
    tex_mapping.scale="0.6 1.2 0.9" tex_mapping.type="texture" />
  <emission name="glow" strength="1" />
  <connect from="at UV" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s1">
  <transform translate="-1.1 0 1.1"><include src="parts/card.xml" /></transform>
</state>
<shader name="s2" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data"
    tex_mapping.translation="0.3 -0.2 0.1" tex_mapping.rotation="0.3 0.2 0.7"
    tex_mapping.scale="0.6 1.2 0.9" tex_mapping.type="vector" />
  <emission name="glow" strength="1" />
  <connect from="at UV" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s2">
  <transform translate="1.1 0 1.1"><include src="parts/card.xml" /></transform>
</state>
<shader name="s3" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data"
    tex_mapping.translation="0.3 -0.2 0.1" tex_mapping.rotation="0.3 0.2 0.7"
    tex_mapping.scale="0.6 1.2 0.9" tex_mapping.type="normal" />
  <emission name="glow" strength="1" />
  <connect from="at UV" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s3">
  <transform translate="3.3 0 1.1"><include src="parts/card.xml" /></transform>
</state>
<shader name="s4" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data"
    tex_mapping.type="point" tex_mapping.x_mapping="y" tex_mapping.y_mapping="none"
    tex_mapping.z_mapping="x" tex_mapping.translation="0.3 -0.2 0.1"
    tex_mapping.rotation="0.3 0.2 0.7" tex_mapping.scale="0.6 1.2 0.9" />
  <emission name="glow" strength="1" />
  <connect from="at UV" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s4">
  <transform translate="-3.3 0 -1.1"><include src="parts/card.xml" /></transform>
</state>
<shader name="s5" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data"
    tex_mapping.type="point" tex_mapping.x_mapping="y" tex_mapping.y_mapping="x" />
  <emission name="glow" strength="1" />
  <connect from="at UV" to="image vector" />
  <connect from="image color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s5">
  <transform translate="-1.1 0 -1.1"><include src="parts/card.xml" /></transform>
</state>
<shader name="s6" emission_sampling_method="none">
  <checker_texture name="checks" color1="1 0.5 0" scale="1.2" tex_mapping.type="point"
    tex_mapping.translation="0.3 -0.2 0.1" tex_mapping.rotation="0.3 0.2 0.7"
    tex_mapping.scale="0.6 1.2 0.9" />
  <emission name="glow" strength="1" />
  <connect from="checks color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s6">
  <transform translate="1.1 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s7" emission_sampling_method="none">
  <checker_texture name="checks" color1="0 0.5 1" scale="1.2" tex_mapping.type="texture"
    tex_mapping.translation="0.3 -0.2 0.1" tex_mapping.rotation="0.3 0.2 0.7"
    tex_mapping.scale="0.6 1.2 0.9" />
  <emission name="glow" strength="1" />
  <connect from="checks color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s7">
  <transform translate="3.3 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
</cycles>
