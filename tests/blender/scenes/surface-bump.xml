<cycles>
<!-- The normals that bump gives, from heights in each kind of coordinates. -->
<include src="parts/swatch-camera.xml" />
<shader name="s0" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <bump name="bump" distance="0.3" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at UV" to="image vector" />
  <connect from="image color" to="bump height" />
  <connect from="bump normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s0">
  <transform translate="-3.3 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s1" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <bump name="bump" distance="0.3" invert="true" strength="0.6" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at object" to="image vector" />
  <connect from="image color" to="bump height" />
  <connect from="bump normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s1">
  <transform translate="-1.1 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s2" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <bump name="bump" distance="0.3" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at generated" to="image vector" />
  <connect from="image color" to="bump height" />
  <connect from="bump normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s2">
  <transform translate="1.1 0 1.1"><include src="parts/brick.xml" /></transform>
</state>
<shader name="s3" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <bump name="bump" distance="0.2" filter_width="2" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at camera" to="image vector" />
  <connect from="image color" to="bump height" />
  <connect from="bump normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s3">
  <transform translate="3.3 0 1.1"><include src="parts/card-back.xml" /></transform>
</state>
<shader name="s4" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <bump name="bump" distance="0.15" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at normal" to="image vector" />
  <connect from="image color" to="bump height" />
  <connect from="bump normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s4">
  <transform translate="-3.3 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s5" emission_sampling_method="none">
  <texture_coordinate name="at" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <bump name="bump" distance="2" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at window" to="image vector" />
  <connect from="image color" to="bump height" />
  <connect from="bump normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s5">
  <transform translate="-1.1 0 -1.1"><include src="parts/card.xml" /></transform>
</state>
<shader name="s6" emission_sampling_method="none">
  <checker_texture name="checks" scale="2.3" />
  <bump name="bump" distance="0.3" filter_width="1" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="checks fac" to="bump height" />
  <connect from="bump normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s6">
  <transform translate="1.1 0 -1.1"><include src="parts/card.xml" /></transform>
</state>
<shader name="s7" emission_sampling_method="none">
  <geometry name="surface" />
  <image_texture name="image" filename="assets/patches.png" colorspace="data" interpolation="cubic"
    />
  <wireframe name="wires" size="0.15" />
  <bump name="first" distance="0.4" />
  <bump name="second" distance="0.05" filter_width="0.7" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="image color" to="first height" />
  <connect from="wires fac" to="second height" />
  <connect from="first normal" to="second normal" />
  <connect from="second normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s7">
  <transform translate="3.3 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
</cycles>
