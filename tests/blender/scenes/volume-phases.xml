<cycles>
<include src="parts/camera.xml" />
<include src="parts/lamp.xml" />
<integrator max_volume_bounce="1" />
<shader name="left">
  <scatter_volume name="medium" color="0.9 0.8 0.6" density="1.5" anisotropy="-0.6" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <scatter_volume name="medium" color="0.9 0.8 0.6" density="1.5" phase="Rayleigh" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <scatter_volume name="medium" color="0.9 0.8 0.6" density="1.5" phase="Draine" anisotropy="0.4"
    alpha="5" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
