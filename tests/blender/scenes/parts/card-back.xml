<cycles>
<!-- Seen from behind. -->
<transform rotate="-75 1 0.1 0.2">
  <include src="square.xml" />
</transform>
</cycles>
