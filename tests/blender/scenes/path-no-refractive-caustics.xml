<cycles>
<include src="parts/camera.xml" />
<include src="parts/floor.xml" />
<include src="parts/lamp.xml" />
<integrator caustics_refractive="false" />
<!-- From behind the spheres, where their caustics fall. -->
<transform matrix="-1 0 0 0  0 -0.8 0.6 0  0 -0.6 -0.8 0  0.4 7.2 8.5 1">
  <camera fov="0.33" />
</transform>
<shader name="left">
  <glossy_bsdf name="surface" color="0.95 0.8 0.5" roughness="0.1" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <glass_bsdf name="surface" color="1 1 1" IOR="1.45" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <principled_bsdf name="surface" base_color="0.6 0.9 1" transmission_weight="0.6" metallic="0.4"
    roughness="0.15" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
