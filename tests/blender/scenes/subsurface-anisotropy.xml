<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <subsurface_scattering name="surface" color="0.5 0.8 0.6" scale="0.6" radius="1 1 1"
    subsurface_anisotropy="0.7" subsurface_roughness="0.2" subsurface_ior="1.6" />
  <connect from="surface bssrdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <subsurface_scattering name="surface" method="random_walk_skin" color="0.8 0.5 0.4" scale="1"
    radius="1 0.5 0" subsurface_anisotropy="0.5" />
  <connect from="surface bssrdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <principled_bsdf name="surface" base_color="0.3 0.5 0.9" subsurface_weight="1"
    subsurface_scale="2" subsurface_radius="0.5 1 1" subsurface_anisotropy="0.4"
    coat_weight="0.5" metallic="0.2" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
