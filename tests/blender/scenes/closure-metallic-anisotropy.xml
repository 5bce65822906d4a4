<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <metallic_bsdf name="surface" distribution="beckmann" color="0.9 0.5 0.3" edge_tint="0.2 0.6 1"
    roughness="0.4" anisotropy="0.8" rotation="0.15" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <metallic_bsdf name="surface" distribution="ggx" fresnel_type="physical_conductor"
    ior="0.2 0.9 1.1" k="3.9 2.4 2.1" roughness="0.35" anisotropy="0.9" rotation="0" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <metallic_bsdf name="surface" distribution="multi_ggx" fresnel_type="physical_conductor"
    ior="0.15 0.4 1.4" k="3.4 2.4 1.8" roughness="0.75" anisotropy="0.6" rotation="0.25" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
