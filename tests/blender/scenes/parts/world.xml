<cycles>
<background>
  <background name="sky" color="0.25 0.32 0.45" strength="1" />
  <connect from="sky background" to="output surface" />
</background>
</cycles>
