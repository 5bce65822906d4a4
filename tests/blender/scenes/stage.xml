<cycles>
<!-- The parts that the other scenes share. -->
<include src="parts/stage.xml" />
<include src="parts/left.xml" />
<transform translate="0 0 0.82" rotate="30 0 0 1" scale="0.7 0.7 0.8">
  <include src="parts/cube.xml" />
</transform>
<include src="parts/right.xml" />
</cycles>
