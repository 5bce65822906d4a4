<cycles>
<include src="parts/camera.xml" />
<include src="parts/lamp.xml" />
<integrator max_volume_bounce="0" />
<shader name="left">
  <scatter_volume name="medium" color="0.9 0.8 0.6" density="1.5" phase="Fournier-Forand"
    IOR="1.2" backscatter="0.2" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <scatter_volume name="medium" color="0.9 0.8 0.6" density="1.5" phase="Mie" diameter="0.8" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <scatter_volume name="medium" color="0.9 0.8 0.6" density="1.5" phase="Mie" diameter="12" />
  <connect from="medium volume" to="output volume" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
