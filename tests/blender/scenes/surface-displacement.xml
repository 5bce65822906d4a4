<cycles>
<!-- Displacement as bump, as other nodes see it. -->
<include src="parts/swatch-camera.xml" />
<shader name="s0" emission_sampling_method="none">
  <geometry name="surface" />
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <displacement name="move" scale="0.4" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="image color" to="move height" />
  <connect from="move displacement" to="output displacement" />
  <connect from="surface normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s0">
  <transform translate="-3.3 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s1" emission_sampling_method="none">
  <geometry name="surface" />
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <displacement name="move" space="world" scale="0.3" midlevel="0.1" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="image color" to="move height" />
  <connect from="move displacement" to="output displacement" />
  <connect from="surface normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s1">
  <transform translate="-1.1 0 1.1"><include src="parts/brick.xml" /></transform>
</state>
<shader name="s2" emission_sampling_method="none">
  <geometry name="surface" />
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <vector_displacement name="move" scale="0.4" midlevel="0.5" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="image color" to="move vector" />
  <connect from="move displacement" to="output displacement" />
  <connect from="surface normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s2">
  <transform translate="1.1 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s3" emission_sampling_method="none">
  <geometry name="surface" />
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <vector_displacement name="move" space="object" scale="0.4" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="image color" to="move vector" />
  <connect from="move displacement" to="output displacement" />
  <connect from="surface normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s3">
  <transform translate="3.3 0 1.1"><include src="parts/brick.xml" /></transform>
</state>
<shader name="s4" emission_sampling_method="none">
  <geometry name="surface" />
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <vector_displacement name="move" space="world" scale="0.4" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="image color" to="move vector" />
  <connect from="move displacement" to="output displacement" />
  <connect from="at reflection" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s4">
  <transform translate="-3.3 0 -1.1"><include src="parts/card-back.xml" /></transform>
</state>
<shader name="s5" emission_sampling_method="none">
  <geometry name="surface" />
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <displacement name="move" scale="0.5" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="image color" to="move height" />
  <connect from="move displacement" to="output displacement" />
  <connect from="at normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s5">
  <transform translate="-1.1 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s6" emission_sampling_method="none">
  <geometry name="surface" />
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <displacement name="move" scale="0.5" />
  <layer_weight name="layer" blend="0.7" />
  <emission name="glow" strength="1" />
  <connect from="image color" to="move height" />
  <connect from="move displacement" to="output displacement" />
  <connect from="layer facing" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s6">
  <transform translate="1.1 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s7" emission_sampling_method="none">
  <geometry name="surface" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="image color" to="output displacement" />
  <connect from="surface normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s7">
  <transform translate="3.3 0 -1.1"><include src="parts/card-back.xml" /></transform>
</state>
</cycles>
