<cycles>
<!-- Tangents, and normal maps in the other spaces. -->
<include src="parts/swatch-camera.xml" />
<shader name="s0" emission_sampling_method="none">
  <tangent name="tangent" axis="x" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="tangent tangent" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s0">
  <transform translate="-3.3 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s1" emission_sampling_method="none">
  <tangent name="tangent" axis="y" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="tangent tangent" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s1">
  <transform translate="-1.1 0 1.1"><include src="parts/brick.xml" /></transform>
</state>
<shader name="s2" emission_sampling_method="none">
  <geometry name="surface" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="surface tangent" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s2">
  <transform translate="1.1 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s3" emission_sampling_method="none">
  <tangent name="tangent" direction_type="uv_map" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="tangent tangent" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s3">
  <transform translate="3.3 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s4" emission_sampling_method="none">
  <normal_map name="map" color="0.8 0.35 0.75" space="object" strength="0.5" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="map normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s4">
  <transform translate="-3.3 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s5" emission_sampling_method="none">
  <normal_map name="map" color="0.8 0.35 0.75" space="world" convention="directx" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="map normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s5">
  <transform translate="-1.1 0 -1.1"><include src="parts/card-back.xml" /></transform>
</state>
<shader name="s6" emission_sampling_method="none">
  <normal_map name="map" color="0.8 0.35 0.75" space="blender_object" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="map normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s6">
  <transform translate="1.1 0 -1.1"><include src="parts/brick.xml" /></transform>
</state>
<shader name="s7" emission_sampling_method="none">
  <normal_map name="map" color="0.8 0.35 0.75" space="blender_world" strength="1.5" />
  <mapping name="shown" location="0.5 0.5 0.5" scale="0.5 0.5 0.5" />
  <emission name="glow" strength="1" />
  <connect from="map normal" to="shown vector" />
  <connect from="shown vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s7">
  <transform translate="3.3 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
</cycles>
