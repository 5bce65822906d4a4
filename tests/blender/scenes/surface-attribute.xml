<cycles>
<!-- Attributes of each width and domain. -->
<include src="parts/swatch-camera.xml" />
<shader name="s0" emission_sampling_method="none">
  <attribute name="stored" attribute="warmth" />
  <emission name="glow" strength="1" />
  <connect from="stored color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s0">
  <transform translate="-3.3 0 1.1"><include src="parts/tent.xml" /></transform>
</state>
<shader name="s1" emission_sampling_method="none">
  <attribute name="stored" attribute="flow" />
  <emission name="glow" strength="1" />
  <connect from="stored fac" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s1">
  <transform translate="-1.1 0 1.1"><include src="parts/tent.xml" /></transform>
</state>
<shader name="s2" emission_sampling_method="none">
  <attribute name="stored" attribute="folded" />
  <emission name="glow" strength="1" />
  <connect from="stored fac" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s2">
  <transform translate="1.1 0 1.1"><include src="parts/tent.xml" /></transform>
</state>
<shader name="s3" emission_sampling_method="none">
  <attribute name="stored" attribute="paint" />
  <emission name="glow" strength="1" />
  <connect from="stored alpha" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s3">
  <transform translate="3.3 0 1.1"><include src="parts/tent.xml" /></transform>
</state>
<shader name="s4" emission_sampling_method="none">
  <attribute name="stored" attribute="absent" />
  <emission name="glow" strength="1" />
  <connect from="stored alpha" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s4">
  <transform translate="-3.3 0 -1.1"><include src="parts/tent.xml" /></transform>
</state>
<shader name="s5" emission_sampling_method="none">
  <vertex_color name="paint" />
  <emission name="glow" strength="1" />
  <connect from="paint color" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s5">
  <transform translate="-1.1 0 -1.1"><include src="parts/tent.xml" /></transform>
</state>
<shader name="s6" emission_sampling_method="none">
  <uvmap name="set" attribute="folded" />
  <emission name="glow" strength="1" />
  <connect from="set UV" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s6">
  <transform translate="1.1 0 -1.1"><include src="parts/tent.xml" /></transform>
</state>
<shader name="s7" emission_sampling_method="none">
  <geometry name="surface" />
  <mapping name="stretch" location="-1.5 -1.5 -1.5" scale="4 4 4" />
  <emission name="glow" strength="1" />
  <connect from="surface pointiness" to="stretch vector" />
  <connect from="stretch vector" to="glow color" />
  <connect from="glow emission" to="output surface" />
</shader>
<state shader="s7">
  <transform translate="3.3 0 -1.1"><include src="parts/tent.xml" /></transform>
</state>
</cycles>
