<cycles>
<!-- Not sampled as lights: Cycles would give those samples no occlusion, so its picture would
     depend on how it picks them. -->
<include src="parts/camera.xml" />
<include src="parts/floor.xml" />
<include src="parts/world.xml" />
<shader name="left" emission_sampling_method="none">
  <emission name="surface" strength="1" />
  <ambient_occlusion name="occlusion" samples="2" distance="3" color="1 0.5 0.2" />
  <connect from="surface emission" to="output surface" />
  <connect from="occlusion color" to="surface color" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle" emission_sampling_method="none">
  <emission name="surface" strength="1" />
  <ambient_occlusion name="occlusion" samples="2" inside="true" distance="1.4" />
  <connect from="surface emission" to="output surface" />
  <connect from="occlusion ao" to="surface color" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right" emission_sampling_method="none">
  <emission name="surface" strength="1" />
  <ambient_occlusion name="occlusion" samples="2" only_local="true" distance="0" />
  <connect from="surface emission" to="output surface" />
  <connect from="occlusion ao" to="surface color" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
