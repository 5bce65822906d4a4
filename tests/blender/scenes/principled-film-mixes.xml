<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <principled_bsdf name="surface" base_color="0.6 0.6 0.6" metallic="0.7" roughness="0.3"
    thin_film_thickness="350" thin_film_ior="1.9" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <principled_bsdf name="surface" base_color="1 1 1" transmission_weight="1" roughness="0.1"
    ior="1" thin_film_thickness="450" thin_film_ior="1.6" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <principled_bsdf name="surface" base_color="0.02 0.02 0.02" roughness="0.25"
    specular_ior_level="1" coat_weight="0.4" thin_film_thickness="250" thin_film_ior="2.4" />
  <connect from="surface bsdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
