<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <mix_closure name="surface" fac="0.4" />
  <translucent_bsdf name="first" color="0.3 0.9 0.3" />
  <glossy_bsdf name="second" distribution="beckmann" roughness="0.3" />
  <connect from="surface closure" to="output surface" />
  <connect from="first bsdf" to="surface closure1" />
  <connect from="second bsdf" to="surface closure2" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <add_closure name="surface" />
  <principled_bsdf name="first" base_color="0.4 0.05 0.05" coat_weight="1" alpha="0.8" />
  <sheen_bsdf name="second" color="0.3 0.3 0.6" />
  <connect from="surface closure" to="output surface" />
  <connect from="first bsdf" to="surface closure1" />
  <connect from="second bsdf" to="surface closure2" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <mix_closure name="surface" fac="0.6" />
  <holdout name="first" />
  <glass_bsdf name="second" roughness="0.3" />
  <connect from="surface closure" to="output surface" />
  <connect from="first holdout" to="surface closure1" />
  <connect from="second bsdf" to="surface closure2" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
