<cycles>
<!-- A still life: a gold knot, a glazed vase and some marbles, under studio lights. -->

<integrator aa_samples="64" max_bounce="10" max_transmission_bounce="10" sample_clamp_indirect="1.5" />

<!-- A camera looks along its +Z, with +Y up. -->
<transform translate="0 -10.5 2.9" rotate="-99.6 1 0 0" scale="1 -1 1">
  <camera width="800" height="450" fov="0.37" />
</transform>

<background>
  <background name="sky" color="0.55 0.65 0.8" strength="0.3" />
  <connect from="sky background" to="output surface" />
</background>

<shader name="lamp">
  <emission name="white" color="1 1 1" strength="1" />
  <connect from="white emission" to="output surface" />
</shader>

<shader name="paper">
  <principled_bsdf name="bsdf" base_color="0.035 0.1 0.13" roughness="0.45" specular_ior_level="0.3" />
  <connect from="bsdf bsdf" to="output surface" />
</shader>

<shader name="stone">
  <principled_bsdf name="bsdf" base_color="0.75 0.72 0.66" roughness="0.35" />
  <connect from="bsdf bsdf" to="output surface" />
</shader>

<shader name="gold">
  <principled_bsdf name="bsdf" base_color="1 0.7 0.28" metallic="1" roughness="0.27" />
  <connect from="bsdf bsdf" to="output surface" />
</shader>

<shader name="glaze">
  <principled_bsdf name="bsdf" base_color="0.62 0.06 0.025" roughness="0.12" />
  <connect from="bsdf bsdf" to="output surface" />
</shader>

<shader name="glass">
  <glass_bsdf name="bsdf" color="0.96 0.99 1" IOR="1.5" />
  <connect from="bsdf bsdf" to="output surface" />
</shader>

<shader name="steel">
  <glossy_bsdf name="bsdf" color="0.85 0.87 0.9" roughness="0.2" />
  <connect from="bsdf bsdf" to="output surface" />
</shader>

<shader name="chequered">
  <texture_coordinate name="place" />
  <mapping name="turn" rotation="0.5 0.3 0.2" />
  <checker_texture name="pattern" scale="2" color1="0.8 0.78 0.7" color2="0.02 0.03 0.05" />
  <principled_bsdf name="bsdf" roughness="0.2" />
  <connect from="place object" to="turn vector" />
  <connect from="turn vector" to="pattern vector" />
  <connect from="pattern color" to="bsdf base_color" />
  <connect from="bsdf bsdf" to="output surface" />
</shader>

<shader name="ember">
  <emission name="glow" color="1 0.5 0.16" strength="5" />
  <connect from="glow emission" to="output surface" />
</shader>

<state interpolation="smooth">
  <state shader="paper"><include src="meshes/backdrop.xml" /></state>
  <transform translate="0 0.4 0" scale="1.25 1.25 1">
    <state shader="stone"><include src="meshes/plinth.xml" /></state>
  </transform>
  <transform translate="0 0.4 0.24" rotate="-18 0 0 1" scale="1.08 1.08 1.08">
    <state shader="gold"><include src="meshes/knot.xml" /></state>
  </transform>
  <transform translate="-2.2 0.9 0" scale="1.15 1.15 1.15">
    <state shader="glaze"><include src="meshes/vase.xml" /></state>
  </transform>
  <transform translate="2.05 -0.3 0.721" scale="0.72 0.72 0.72">
    <state shader="glass"><include src="meshes/sphere.xml" /></state>
  </transform>
  <transform translate="-1.55 -1.15 0.4" scale="0.4 0.4 0.4">
    <state shader="chequered"><include src="meshes/sphere.xml" /></state>
  </transform>
  <transform translate="0.95 -1.5 0.25" scale="0.25 0.25 0.25">
    <state shader="steel"><include src="meshes/sphere.xml" /></state>
  </transform>
  <transform translate="-2.45 -0.75 0.15" scale="0.15 0.15 0.15">
    <state shader="ember"><include src="meshes/sphere.xml" /></state>
  </transform>
</state>

<!-- A lamp shines along its -Z. -->
<state shader="lamp">
  <transform translate="-4.5 -4 5.5" rotate="48 0.66 -0.75 0">
    <light light_type="area" size="1" sizeu="5" sizev="4" strength="520 480 420" use_mis="true" />
  </transform>
  <transform translate="5.5 -1 4" rotate="58 0.2 1 0">
    <light light_type="area" size="1" sizeu="2.5" sizev="5" strength="150 180 220" use_mis="true" />
  </transform>
  <transform translate="0 1.5 6" rotate="32 1 0 0">
    <light light_type="spot" size="0.6" spot_angle="1.5" spot_smooth="1" strength="600 650 650" use_mis="true" />
  </transform>
</state>
</cycles>
