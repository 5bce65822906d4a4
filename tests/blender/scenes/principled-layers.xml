<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <principled_bsdf name="surface" base_color="0.7 0.2 0.1" metallic="0.4" coat_weight="0.8"
    coat_tint="0.5 0.9 0.6" coat_roughness="0.25" coat_ior="1.7" sheen_weight="0.7"
    sheen_tint="0.4 0.6 1" sheen_roughness="0.35" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <principled_bsdf name="surface" base_color="0.5 0.8 0.9" transmission_weight="0.6"
    metallic="0.2" roughness="0.35" specular_tint="1 0.5 0.3" coat_weight="0.5" anisotropic="0.7"
    alpha="0.8" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <principled_bsdf name="surface" base_color="0.1 0.3 0.1" diffuse_roughness="0.8"
    specular_ior_level="0.9" emission_color="1 0.4 0.1" emission_strength="0.4" coat_weight="1"
    coat_tint="0.6 0.6 1" sheen_weight="1" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
