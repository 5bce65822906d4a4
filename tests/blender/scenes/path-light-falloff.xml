<cycles>
<include src="parts/camera.xml" />
<include src="parts/floor.xml" />
<shader name="quadratic">
  <emission name="surface" color="1 1 1" />
  <light_falloff name="falloff" strength="1" smooth="1" />
  <connect from="surface emission" to="output surface" />
  <connect from="falloff quadratic" to="surface strength" />
</shader>
<state shader="quadratic">
  <transform translate="-2.2 0 1"><light strength="40 0 0" size="0.1" /></transform>
</state>
<shader name="linear">
  <emission name="surface" color="1 1 1" />
  <light_falloff name="falloff" strength="1" smooth="0" />
  <connect from="surface emission" to="output surface" />
  <connect from="falloff linear" to="surface strength" />
</shader>
<state shader="linear">
  <transform translate="0 0 1"><light strength="0 15 0" size="0.1" /></transform>
</state>
<shader name="constant">
  <emission name="surface" color="1 1 1" />
  <light_falloff name="falloff" strength="1" smooth="0.5" />
  <connect from="surface emission" to="output surface" />
  <connect from="falloff constant" to="surface strength" />
</shader>
<state shader="constant">
  <transform translate="2.2 0 1"><light strength="0 0 15" size="0.1" /></transform>
</state>
</cycles>
