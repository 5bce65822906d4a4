<cycles>
<include src="parts/sparks.xml" />
<transform scale="1.3 1.3 1">
  <camera width="32" height="24" camera_type="orthograph" aperturesize="0.7" focaldistance="6"
    aperture_ratio="0.7" />
</transform>
</cycles>
