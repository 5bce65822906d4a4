<cycles>
<!-- Seen from the front. -->
<transform rotate="90 1 0 0">
  <include src="square.xml" />
</transform>
</cycles>
