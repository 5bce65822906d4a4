<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <principled_bsdf name="surface" subsurface_method="burley" base_color="0.8 0.6 0.4"
    roughness="0.35" subsurface_weight="0.8" subsurface_scale="0.4"
    subsurface_radius="1 0.5 0.25" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <principled_bsdf name="surface" subsurface_method="random_walk" base_color="0.8 0.6 0.4"
    roughness="0.35" subsurface_weight="0.8" subsurface_scale="0.4"
    subsurface_radius="1 0.5 0.25" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <principled_bsdf name="surface" subsurface_method="random_walk_skin" base_color="0.8 0.6 0.4"
    roughness="0.35" subsurface_weight="0.8" subsurface_scale="0.4"
    subsurface_radius="1 0.5 0.25" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
