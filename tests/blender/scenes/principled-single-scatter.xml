<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <principled_bsdf name="surface" distribution="ggx" base_color="0.9 0.8 0.5" metallic="1"
    roughness="0.8" specular_tint="0.3 0.5 1" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <principled_bsdf name="surface" distribution="ggx" base_color="1 1 1" transmission_weight="1"
    roughness="0.7" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <principled_bsdf name="surface" distribution="ggx" base_color="0.3 0.1 0.5" roughness="0.6"
    ior="2.2" anisotropic="0.8" anisotropic_rotation="0.2" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
