<cycles>
<!-- Changes of space. -->
<include src="parts/swatch-camera.xml" />
<shader name="s0" emission_sampling_method="none">
  <geometry name="surface" />
  <vector_transform name="turn" transform_type="vector" convert_from="world" convert_to="object" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="surface normal" to="turn vector" />
  <connect from="turn vector" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s0">
  <transform translate="-3.3 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s1" emission_sampling_method="none">
  <geometry name="surface" />
  <vector_transform name="turn" transform_type="normal" convert_from="object" convert_to="camera" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="surface normal" to="turn vector" />
  <connect from="turn vector" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s1">
  <transform translate="-1.1 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s2" emission_sampling_method="none">
  <geometry name="surface" />
  <vector_transform name="turn" transform_type="normal" convert_from="camera" convert_to="object" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="surface normal" to="turn vector" />
  <connect from="turn vector" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s2">
  <transform translate="1.1 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s3" emission_sampling_method="none">
  <geometry name="surface" />
  <vector_transform name="turn" transform_type="point" convert_from="object" convert_to="camera" />
  <mapping name="small" location="0.5 0.5 0.5" scale="0.1 0.1 0.1" />
  <emission name="glow" strength="1" />
  <connect from="surface normal" to="turn vector" />
  <connect from="turn vector" to="small vector" />
  <connect from="small vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s3">
  <transform translate="3.3 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s4" emission_sampling_method="none">
  <camera_info name="camera" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="camera view_vector" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s4">
  <transform translate="-3.3 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s5" emission_sampling_method="none">
  <camera_info name="camera" />
  <mapping name="near" location="-13 -13 -13" />
  <emission name="glow" strength="1" />
  <connect from="camera view_distance" to="near vector" />
  <connect from="near vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s5">
  <transform translate="-1.1 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s6" emission_sampling_method="none">
  <object_info name="object" />
  <mapping name="small" location="0.5 0.5 0.5" scale="0.3 0.3 0.3" />
  <emission name="glow" strength="1" />
  <connect from="object location" to="small vector" />
  <connect from="small vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s6">
  <transform translate="1.1 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s7" emission_sampling_method="none">
  <texture_coordinate name="at" use_transform="true" ob_tfm="0 -2 0 3.3  1.5 0 0 0  0 0 1 -1" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="at object" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s7">
  <transform translate="3.3 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
</cycles>
