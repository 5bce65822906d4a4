<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <metallic_bsdf name="surface" color="0.5 0.5 0.55" roughness="0.25" thin_film_thickness="300"
    thin_film_ior="1.8" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <metallic_bsdf name="surface" fresnel_type="physical_conductor" roughness="0.3"
    thin_film_thickness="180" thin_film_ior="2.3" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <glass_bsdf name="surface" color="1 1 1" roughness="0.15" IOR="1.1" thin_film_thickness="420"
    thin_film_ior="2" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
