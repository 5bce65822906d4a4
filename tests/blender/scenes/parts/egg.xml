<cycles>
<!-- Turned and unevenly scaled, so that no two spaces agree. -->
<transform rotate="50 1 0.6 0.4" scale="1.15 0.7 1">
  <include src="sphere.xml" />
</transform>
</cycles>
