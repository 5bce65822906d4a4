<cycles>
<include src="parts/stage.xml" />
<shader name="left">
  <subsurface_scattering name="surface" method="burley" color="0.9 0.7 0.6" scale="0.5"
    radius="1 0.4 0.2" />
  <connect from="surface bssrdf" to="output surface" />
</shader>
<state shader="left"><include src="parts/left.xml" /></state>
<shader name="middle">
  <subsurface_scattering name="surface" method="random_walk" color="0.9 0.7 0.6" scale="0.5"
    radius="1 0.4 0.2" />
  <connect from="surface bssrdf" to="output surface" />
</shader>
<state shader="middle"><include src="parts/middle.xml" /></state>
<shader name="right">
  <subsurface_scattering name="surface" method="random_walk_skin" color="0.9 0.7 0.6" scale="0.5"
    radius="1 0.4 0.2" />
  <connect from="surface bssrdf" to="output surface" />
</shader>
<state shader="right"><include src="parts/right.xml" /></state>
</cycles>
