<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <volume_coefficients name="medium" scatter_coeffs="2 1 0.2" absorption_coeffs="0 0.3 0.8"
    anisotropy="0.3" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <volume_coefficients name="medium" scatter_coeffs="0 0 0" absorption_coeffs="1 0.5 0"
    emission_coeffs="0.5 0.1 0.15" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <volume_coefficients name="medium" phase="Rayleigh" scatter_coeffs="0.3 1 3"
    absorption_coeffs="0.1 0.1 0.1" emission_coeffs="0.1 0 0" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
