<cycles>
<shader name="lamp">
  <emission name="emission" color="1 1 1" strength="1" />
  <connect from="emission emission" to="output surface" />
</shader>
<state shader="lamp">
  <transform translate="-3 -3 6" rotate="35 1 -1 0">
    <light light_type="area" strength="300 280 250" size="4" use_mis="true" />
  </transform>
</state>
</cycles>
