<cycles>
<!-- Fresnel from both sides, wireframes, and what objects and shaders carry. -->
<include src="parts/swatch-camera.xml" />
<object name="marked" color="0.9 0.4 0.1" alpha="0.25" pass_id="3" />
<shader name="s0" emission_sampling_method="none">
  <fresnel name="fresnel" IOR="3.5" />
  <emission name="glow" strength="1" />
  <connect from="fresnel fac" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s0">
  <transform translate="-3.3 0 1.1"><include src="parts/card-back.xml" /></transform>
</state>
<shader name="s1" emission_sampling_method="none">
  <fresnel name="fresnel" IOR="0.7" />
  <emission name="glow" strength="1" />
  <connect from="fresnel fac" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s1">
  <transform translate="-1.1 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s2" emission_sampling_method="none">
  <layer_weight name="layer" blend="0.9" />
  <normal_map name="map" color="0.8 0.35 0.75" />
  <emission name="glow" strength="1" />
  <connect from="map normal" to="layer normal" />
  <connect from="layer fresnel" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s2">
  <transform translate="1.1 0 1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s3" emission_sampling_method="none">
  <wireframe name="wires" size="0.2" />
  <emission name="glow" strength="1" />
  <connect from="wires fac" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s3">
  <transform translate="3.3 0 1.1"><include src="parts/brick.xml" /></transform>
</state>
<shader name="s4" emission_sampling_method="none">
  <wireframe name="wires" size="1.5" use_pixel_size="true" />
  <emission name="glow" strength="1" />
  <connect from="wires fac" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s4">
  <transform translate="-3.3 0 -1.1"><include src="parts/brick.xml" /></transform>
</state>
<shader name="s5" emission_sampling_method="none" pass_id="1">
  <object_info name="object" />
  <emission name="glow" strength="1" />
  <connect from="object color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s5" object="marked">
  <transform translate="-1.1 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s6" emission_sampling_method="none" pass_id="1">
  <object_info name="object" />
  <mapping name="product" />
  <emission name="glow" strength="1" />
  <connect from="object alpha" to="product vector" />
  <connect from="object object_index" to="product scale" />
  <connect from="product vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s6" object="marked">
  <transform translate="1.1 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
<shader name="s7" emission_sampling_method="none" pass_id="1">
  <object_info name="object" />
  <emission name="glow" strength="1" />
  <connect from="object material_index" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s7" object="marked">
  <transform translate="3.3 0 -1.1"><include src="parts/egg.xml" /></transform>
</state>
</cycles>
