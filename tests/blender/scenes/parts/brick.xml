<cycles>
<!-- Turned, unevenly scaled and mirrored. -->
<transform rotate="40 1 0.5 1" scale="-0.8 0.55 0.7">
  <include src="cube.xml" />
</transform>
</cycles>
